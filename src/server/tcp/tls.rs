//! TLS for the line port and the web port.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::server::TlsStream;

const HANDSHAKE_DEADLINE: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Tls(TlsAcceptor);

impl Tls {
    pub fn load(certificates: &Path, key: &Path) -> io::Result<Self> {
        let unreadable = |what: &str, path: &Path, error: pem::Error| {
            io::Error::other(format!("no PEM {what} in {}: {error}", path.display()))
        };
        let chain = CertificateDer::pem_file_iter(certificates)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .and_then(
                |chain| if chain.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(chain) },
            )
            .map_err(|error| unreadable("certificate", certificates, error))?;
        let key = PrivateKeyDer::from_pem_file(key)
            .map_err(|error| unreadable("private key", key, error))?;
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, and builds in seconds")]
        let provider = ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key));
        Ok(Self(Arc::new(config.map_err(io::Error::other)?).into()))
    }

    pub async fn accept(self, stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        tokio::time::timeout(HANDSHAKE_DEADLINE, self.0.accept(stream)).await?
    }
}
