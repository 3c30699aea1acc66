//! The one way that the project makes an HTTP client.

use std::time::Duration;

use reqwest::{Certificate, Client, ClientBuilder};

/// Both sites refuse requests that do not say what is asking, and Chess.com wants to know whom
/// to write to. Whoever publishes a build sets the address.
const CONTACT: &str = match option_env!("COPYCHESS_CONTACT") {
    Some(address) => address,
    None => "the player whose device this is",
};

pub(crate) const READ_TIMEOUT: Duration = Duration::from_secs(30);

/// A client with the project's user agent and timeouts.
pub fn http_client() -> Result<Client, reqwest::Error> {
    client_builder()?.build()
}

pub(crate) fn client_builder() -> Result<ClientBuilder, reqwest::Error> {
    // This fails only when a provider is already installed.
    #[expect(
        deprecated,
        reason = "the other provider needs CMake to build for phones"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // The platform's verifier panics on Android unless Java has set it up, so bring the roots.
    let roots = webpki_root_certs::TLS_SERVER_ROOT_CERTS
        .iter()
        .map(|root| Certificate::from_der(root))
        .collect::<Result<Vec<_>, _>>()?;
    Ok(Client::builder()
        .user_agent(format!(
            "CopyChess/{} (contact: {CONTACT})",
            env!("CARGO_PKG_VERSION")
        ))
        .tls_certs_only(roots)
        .connect_timeout(Duration::from_secs(15))
        .read_timeout(READ_TIMEOUT))
}
