//! Why a secure connection failed, in terms that a user can act on.

use rustls::CertificateError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TlsFault {
    #[error(
        "its certificate is not signed by an authority that this computer trusts. Add that \
         authority to the system's certificates"
    )]
    Untrusted,
    #[error(
        "its certificate has expired or is not valid yet. Check this computer's clock, or have it renewed"
    )]
    Expired,
    #[error("its certificate is for another name. Use the name that is on the certificate")]
    WrongName,
    #[error("its certificate is not valid for a server. Have a new one issued")]
    Invalid,
    #[error("it did not complete the handshake. Check that it speaks https, and not plain http")]
    Handshake,
    #[error("this computer's trusted certificates could not be loaded. Reinstall them")]
    NoRoots,
}

impl From<&rustls::Error> for TlsFault {
    fn from(error: &rustls::Error) -> TlsFault {
        use CertificateError::*;
        match error {
            rustls::Error::InvalidCertificate(fault) => match fault {
                // `Other` is what a certificate that signs itself, as an authority, comes to.
                UnknownIssuer | BadSignature | Other(_) => TlsFault::Untrusted,
                Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
                    TlsFault::Expired
                }
                NotValidForName | NotValidForNameContext { .. } => TlsFault::WrongName,
                _ => TlsFault::Invalid,
            },
            _ => TlsFault::Handshake,
        }
    }
}
