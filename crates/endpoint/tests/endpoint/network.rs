//! Connections: names, refusals, certificates, proxies, redirects, and stopping.

use proviso_endpoint::{Address, Endpoint, Error, Key, Protocol, TlsFault};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket};

use crate::server::*;
use crate::{is_rerun, rerun, this_binary};

/// Its label is too long for DNS, so a look-up fails without leaving this computer.
fn unresolvable_url() -> String {
    format!("http://{}.invalid/v1", "x".repeat(70))
}

/// A port that is ours and on which nothing listens.
fn closed_port() -> (TcpSocket, String) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    (socket, url)
}

async fn ask_at(url: &str) -> Outcome {
    ask(&endpoint(Protocol::OpenAi, url)).await
}

async fn rerun_with_proxy(proxy: &str) {
    let mut process = this_binary();
    process.env("HTTP_PROXY", proxy).env("ALL_PROXY", proxy).env("NO_PROXY", "");
    rerun(process).await;
}

#[tokio::test]
async fn an_unknown_name_is_a_dns_error() {
    if !is_rerun() {
        let mut process = this_binary();
        process.env("HTTP_PROXY", "").env("ALL_PROXY", "");
        return rerun(process).await;
    }
    assert_eq!(ask_at(&unresolvable_url()).await.code(), "dns");
}

#[tokio::test]
async fn a_closed_port_is_a_refusal() {
    let (_socket, url) = closed_port();
    let outcome = ask_at(&url).await;
    assert_eq!((outcome.code(), outcome.deltas.len()), ("refused", 0));
    assert!(outcome.result.unwrap_err().to_string().contains(&url));
    assert_eq!(endpoint(Protocol::OpenAi, &url).window("m").await.unwrap_err().code(), "refused");
}

#[tokio::test]
async fn https_to_a_plain_server_is_a_tls_error() {
    let server = Server::chat([Reply::answer("Yes.")]).await;
    let origin = server.url.replace("http:", "https:");
    assert_eq!(
        ask_at(&origin).await.result,
        Err(Error::Tls { origin, fault: TlsFault::Handshake })
    );
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_certificate_is_trusted_only_when_the_system_trusts_it() {
    use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
    use tokio_rustls::rustls::{ServerConfig, crypto::aws_lc_rs};

    if is_rerun() {
        return assert_eq!(ask_at(&std::env::var("TEST_URL").unwrap()).await.text(), "Yes.");
    }
    let folder = tempfile::tempdir().unwrap();
    let recipe = "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    let mut openssl = std::process::Command::new("openssl");
    assert!(
        openssl.args(recipe.split(' ')).current_dir(&folder).output().unwrap().status.success()
    );
    let certificate = folder.path().join("cert.pem");
    let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(
            vec![CertificateDer::from_pem_file(&certificate).unwrap()],
            PrivateKeyDer::from_pem_file(folder.path().join("key.pem")).unwrap(),
        );
    let acceptor = tokio_rustls::TlsAcceptor::from(std::sync::Arc::new(config.unwrap()));

    let server = Server::chat([Reply::answer("Yes.")]).await;
    let behind = server.url.replace("http://", "");
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let Ok(mut client) = acceptor.accept(client).await else { continue };
            let mut plain = tokio::net::TcpStream::connect(&behind).await.unwrap();
            tokio::spawn(
                async move { tokio::io::copy_bidirectional(&mut client, &mut plain).await },
            );
        }
    });

    let untrusted = Error::Tls { origin: url.clone(), fault: TlsFault::Untrusted };
    assert_eq!(ask_at(&url).await.result, Err(untrusted));
    assert!(server.all_received().is_empty());
    let mut process = this_binary();
    process.env("SSL_CERT_FILE", certificate).env("TEST_URL", url);
    rerun(process).await;
}

#[tokio::test]
async fn the_system_proxy_is_used_except_for_loopback() {
    if !is_rerun() {
        let proxy = Server::chat([Reply::answer("By proxy.")]).await;
        rerun_with_proxy(&proxy.url).await;
        return assert_eq!(proxy.received(CHAT).len(), 1);
    }
    assert_eq!(ask_at(&unresolvable_url()).await.text(), "By proxy.");
    assert_eq!(Server::chat([Reply::answer("Direct.")]).await.ask().await.text(), "Direct.");
}

#[tokio::test]
async fn a_dead_proxy_is_named_as_the_cause() {
    if !is_rerun() {
        let (_socket, url) = closed_port();
        return rerun_with_proxy(&url).await;
    }
    assert_eq!(ask_at(&unresolvable_url()).await.code(), "proxy");
}

#[tokio::test]
async fn nothing_follows_a_redirect() {
    let elsewhere = Server::chat([Reply::answer("Yes.")]).await;
    for status in [301, 302, 307, 308] {
        let away = Reply::status(status, "").header("location", format!("{}{CHAT}", elsewhere.url));
        let routes = [CHAT, "/v1/models", "/api/version"].map(|path| (path, away.clone()));
        let endpoint = Server::start(routes).await.endpoint(Protocol::OpenAi);
        assert_eq!(ask(&endpoint).await.code(), "redirect");
        assert_eq!(endpoint.models().await.unwrap_err().code(), "redirect");
    }
    assert!(elsewhere.all_received().is_empty());
}

#[test]
fn a_key_neither_prints_nor_adds_a_header() {
    let url = "http://localhost";
    assert!(!format!("{:?}", endpoint(Protocol::OpenAi, url)).contains(KEY));
    let key = Key::new("a\r\nx-other: b".into());
    let refused = Endpoint::new(&Address::new(Protocol::OpenAi, url), Some(key));
    assert_eq!(refused.unwrap_err().code(), "key");
}

#[tokio::test]
async fn a_dropped_connection_is_retried_and_stopping_hangs_up() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = endpoint(Protocol::Ollama, &listener.local_addr().unwrap().to_string());
    let asking = tokio::spawn(async move { ask(&endpoint).await });
    listener.accept().await.unwrap().0.read_u8().await.unwrap();

    let (mut second, _) = listener.accept().await.unwrap();
    second.read_u8().await.unwrap();
    second.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.unwrap();
    asking.abort();
    let hang_up = tokio::time::timeout(std::time::Duration::from_secs(30), async {
        second.read_to_end(&mut Vec::new()).await
    });
    assert!(hang_up.await.is_ok());
}
