//! What can go wrong with an endpoint. `said` is the server's own explanation, without the key.

use crate::TlsFault;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("The endpoint's address cannot be used: {0}. Correct it in the endpoint's settings.")]
    Address(&'static str),
    #[error("The name in {origin} was not found (DNS). Check its spelling and your network.")]
    Dns { origin: String },
    #[error("{origin} refused the connection. Start the server, or check the address and port.")]
    Refused { origin: String },
    #[error("{origin} could not be reached: {cause}. Check the address and your network.")]
    Unreachable { origin: String, cause: String },
    #[error("No secure connection could be made to {origin}: {fault}.")]
    Tls { origin: String, fault: TlsFault },
    #[error("The proxy did not pass the request on: {cause}. Check the system's proxy settings.")]
    Proxy { cause: String },
    #[error(
        "The endpoint redirects to {to}, and neither your key nor your text follows a redirect. \
         If you trust that address, set it as the endpoint."
    )]
    Redirect { to: String },
    #[error("No model API answers at {url}. Check the address and the protocol.")]
    NoApi { url: String },
    #[error("The endpoint did not accept the API key ({said}). Enter a valid key for it.")]
    Key { said: String },
    #[error("The keyring could not be used: {cause}. Unlock it and try again.")]
    Keyring { cause: String },
    #[error(
        "The endpoint does not offer that model ({said}). Check the model's name, and that your account may use it."
    )]
    Model { said: String },
    #[error("The account's quota or credit is spent ({said}). Top it up or use another endpoint.")]
    Quota { said: String },
    #[error("The endpoint's rate limit was reached ({said}). Try again {}.", when(*.wait_s))]
    RateLimited { said: String, wait_s: Option<u32> },
    #[error(
        "The request is larger than the {limit} tokens that the account may use in a minute. \
         Lower the budget, or raise the account's limit."
    )]
    OverRate { limit: u32 },
    #[error(
        "The provider does not serve the country or region that you connect from ({said}). Use \
         another provider, or a model on this computer."
    )]
    Region { said: String },
    #[error(
        "The server has too little memory for this model ({said}). Choose a smaller model, or \
         close other programs."
    )]
    Memory { said: String },
    #[error("The server is still loading its model. Try again when it is ready.")]
    Loading,
    #[error("The server failed or is overloaded ({said}). Try again shortly.")]
    Unavailable { said: String },
    #[error("The endpoint rejected the request ({said}). Check the model and the protocol.")]
    Rejected { said: String },
    #[error(
        "The request is larger than the model's context window{}. Lower the budget, or load the \
         model with a larger window.",
        .window.map(|tokens| format!(" of {tokens} tokens")).unwrap_or_default()
    )]
    Overflow { window: Option<u32> },
    #[error(
        "The server truncated the request and read only {received} tokens, so its answer cannot be \
         trusted. Lower the budget, or load the model with a larger context window."
    )]
    Truncated { received: u32 },
    #[error("The connection was cut before the answer was complete. Try again.")]
    Cut,
    #[error("The model stalled: it sent nothing for {seconds} seconds. Try again.")]
    Stalled { seconds: u32 },
    #[error(
        "The model's answer was empty. Try again; if it repeats, the request may be larger than \
         the window that the model was loaded with."
    )]
    Empty,
    #[error(
        "The model spent its output limit on reasoning and gave no answer. Lower its reasoning \
         effort, or load it with a larger window."
    )]
    OnlyReasoning,
    #[error("The provider's content filter stopped the answer. Reword the question.")]
    Filtered,
    #[error(transparent)]
    BuiltIn(proviso_models::chat::Error),
}

fn when(wait_s: Option<u32>) -> String {
    wait_s.map_or("shortly".to_owned(), |seconds| format!("in {seconds} s"))
}
