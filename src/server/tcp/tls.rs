//! TLS for the line port and the web port.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bullpen_core::limits::LIMITS;
use tokio::net::TcpStream;
use tokio::runtime::Handle;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::server::TlsStream;
use tokio_util::task::AbortOnDropHandle;
use webpki::EndEntityCert;

use crate::server::workers::start_runtime;

const HANDSHAKE_DEADLINE: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Tls {
    acceptor: TlsAcceptor,
    /// Handshakes run on a thread of their own, since each takes a millisecond.
    handshakes: Handle,
    /// The DNS names on the certificate.
    names: Arc<[String]>,
}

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
        let own = chain.first().and_then(|it| EndEntityCert::try_from(it).ok());
        let names = own.iter().flat_map(|it| it.valid_dns_names()).map(String::from).collect();
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, and builds in seconds")]
        let provider = ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key));
        let acceptor = Arc::new(config.map_err(io::Error::other)?).into();
        Ok(Self { acceptor, handshakes: start_runtime("tls")?, names })
    }

    /// A name that the certificate is valid for. The names in `chosen` are tried first.
    pub fn name(&self, chosen: &[String]) -> Option<String> {
        let covers = |name: &&String| {
            let wildcard = name.split_once('.').map(|(_, domain)| format!("*.{domain}"));
            self.names
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name) || Some(it) == wildcard.as_ref())
        };
        chosen
            .iter()
            .find(covers)
            .or_else(|| self.names.iter().find(|it| !it.starts_with('*')))
            .cloned()
    }

    pub async fn accept(self, stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        // By default, rustls would hold 64 KiB for each client that has stopped reading.
        let handshake =
            self.acceptor.accept_with(stream, |it| it.set_buffer_limit(Some(LIMITS.unread_bytes)));
        let handshake = AbortOnDropHandle::new(self.handshakes.spawn(handshake));
        tokio::time::timeout(HANDSHAKE_DEADLINE, handshake).await??
    }
}
