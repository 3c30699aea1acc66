//! The one way that the project makes an HTTP client.

use std::time::Duration;

use reqwest::{Certificate, Client, ClientBuilder};

/// Both sites refuse requests that do not say what is asking.
pub(crate) const USER_AGENT: &str = concat!("CopyChess/", env!("CARGO_PKG_VERSION"));

pub(crate) const READ_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) fn client_builder() -> Result<ClientBuilder, reqwest::Error> {
    // This fails only when a provider is already installed.
    #[expect(
        deprecated,
        reason = "the other provider needs CMake to build for phones"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let roots = webpki_root_certs::TLS_SERVER_ROOT_CERTS
        .iter()
        .map(|root| Certificate::from_der(root))
        .collect::<Result<Vec<_>, _>>()?;
    // The system's verifier panics on Android unless Java has set it up. A desktop needs it, for
    // the roots that an employer, a school or a virus scanner has added.
    let builder = if cfg!(any(target_os = "android", target_os = "ios")) {
        Client::builder().tls_certs_only(roots)
    } else if cfg!(windows) {
        // It fetches any root that it lacks, and adding roots needs a call that Wine refuses.
        Client::builder()
    } else {
        Client::builder().tls_certs_merge(roots)
    };
    Ok(builder
        .user_agent(USER_AGENT)
        .connect_timeout(Duration::from_secs(15))
        .read_timeout(READ_TIMEOUT))
}
