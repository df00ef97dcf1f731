"""Starts llama-server and Ollama on free ports and drives `proviso` against them.

usage: check.py SERVERS_FOLDER PROVISO CONTRACT
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Environment = dict[str, str] | None

MODEL = "smollm2"
WINDOW = 2048
QUESTION = "What happens if we deliver late?"
FOLLOW_UP = "And is that capped?"

servers, program, contract = (Path(argument).resolve() for argument in sys.argv[1:])
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(f"Failed: {complaint}. The servers' logs are in {servers}.")


def post(url: str, body: Json) -> Json:
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    return json.load(direct.open(request, timeout=600))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(program: Path, arguments: list[str], ready_url: str, environment: Environment = None) -> Iterator[None]:
    with open(servers / f"{program.name}.log", "w") as log:
        server = subprocess.Popen([program, *arguments], stdout=log, stderr=log, env=environment)
    try:
        deadline = time.monotonic() + 120
        while True:
            require(server.poll() is None and time.monotonic() < deadline, f"{program.name} did not start")
            try:
                direct.open(ready_url, timeout=5)
                break
            except OSError:
                time.sleep(0.5)
        yield
    finally:
        server.terminate()
        server.wait()


@contextmanager
def llama_server() -> Iterator[str]:
    port = free_port()
    options = f"--host 127.0.0.1 --port {port} --alias {MODEL} -c {WINDOW} -np 1 -t 1 -fa off -ctk f32 -ctv f32"
    arguments = ["-m", str(servers / "model.gguf"), *options.split()]
    with serving(servers / "llama/bin/llama-server", arguments, f"http://127.0.0.1:{port}/health"):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def ollama_server(home: str) -> Iterator[str]:
    ollama, url = servers / "ollama/bin/ollama", f"http://127.0.0.1:{free_port()}"
    environment = {"PATH": os.environ["PATH"], "HOME": home, "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
    recipe = Path(home, "Modelfile")
    recipe.write_text(f'FROM "{servers / "model.gguf"}"\nPARAMETER num_thread 1\n')
    with serving(ollama, ["serve"], url, environment):
        subprocess.run([ollama, "create", MODEL, "-f", recipe], env=environment, check=True, capture_output=True)
        yield url


def check(name: str, protocol: str, url: str, count: Callable[[list[Json]], int]) -> None:
    """`count` gives the tokens of some messages, by the model's own tokenizer."""
    with tempfile.TemporaryDirectory() as home:
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PROVISO_")}
        environment["PROVISO_HOME"] = home

        def proviso(*arguments: str | Path) -> str:
            done = subprocess.run([program, *arguments], env=environment, capture_output=True, text=True)
            require(done.returncode == 0, f"{name}: {done.stderr.strip()}")
            return done.stdout

        def ask(*arguments: str) -> Json:
            return json.loads(proviso("ask", "--json", "--file", contract, *arguments))

        endpoint = ["endpoint", "add", "real", "--protocol", protocol, "--url", url, "--model", MODEL]
        proviso(*endpoint)
        report = proviso("endpoint", "test", "real")
        require(f"{WINDOW} tokens" in report, f"{name}: the window was not learnt: {report}")
        first, second = (ask("--session", "s", question) for question in (QUESTION, FOLLOW_UP))
        require(first["answer"] and second["answer"], f"{name}: an answer is empty")
        history = [message["content"] for message in second["messages"][:-1]]
        require(any(QUESTION in said for said in history), f"{name}: the follow-up went without its history")

        # With the window overstated, only the server can tell that the prompt is too long.
        proviso(*endpoint, "--window", "32768")
        oversized = count(ask("--dry-run", QUESTION)["messages"])
        require(oversized > WINDOW, f"{name}: the prompt meant to overflow has only {oversized} tokens")
        answered = ask(QUESTION)
        fitted = count(answered["messages"])
        require(fitted < WINDOW, f"{name}: {fitted} tokens were answered, so the prompt was cut")
        require("budget_lowered" in json.dumps(answered["notices"]), f"{name}: the smaller budget went unsaid")
        print(f"{name}: question and follow-up answered; {oversized} tokens refused, {fitted} sent with a notice")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, llama_server() as llama, ollama_server(home) as ollama:

        def count(messages: list[Json]) -> int:
            prompt = post(f"{llama}/apply-template", {"messages": messages})["prompt"]
            return len(post(f"{llama}/tokenize", {"content": prompt})["tokens"])

        long = [{"role": "user", "content": contract.read_text() * 2}]
        reply = post(f"{ollama}/v1/chat/completions", {"model": MODEL, "messages": long, "max_tokens": 1})
        print(f"Without Proviso, Ollama's /v1 answers having read {reply['usage']['prompt_tokens']} of {count(long)} tokens")

        check("llama-server, OpenAI protocol", "openai", f"{llama}/v1", count)
        check("llama-server, Anthropic protocol", "anthropic", llama, count)
        check("Ollama, its own protocol", "ollama", ollama, count)
        check("Ollama, given its /v1 URL", "openai", f"{ollama}/v1", count)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    main()
