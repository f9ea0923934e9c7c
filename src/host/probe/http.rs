//! One request and its response: no redirect is followed, no cookie kept, and no address but a
//! public one or the live site's connected to.

use std::io::Read;
use std::time::Duration;

use canonry_project::MAX_TEXT_BYTES;
use jiff::fmt::rfc2822;
use ureq::config::Config;
use ureq::http::{HeaderMap, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Body, Error, Proxy};
use url::Url;

use super::guard;

const TIMEOUT: Duration = Duration::from_secs(10);
pub(super) const TIMED_OUT: &str = "timeout";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Head,
    /// The body is left unread.
    Get,
    GetPage,
}

#[derive(Default)]
pub(super) struct Response {
    pub status: u16,
    pub location: Option<String>,
    pub retry_after: Option<Duration>,
    pub is_html: bool,
    pub page: Option<String>,
}

pub(super) trait Transport: Send + Sync + 'static {
    /// Fails with the reason in words.
    fn send(&self, method: Method, url: &Url) -> Result<Response, String>;
}

pub(super) struct Http {
    live_url: Option<Url>,
    proxy: Option<Proxy>,
    /// Connects to public addresses only.
    guarded: Agent,
    /// For the live site, wherever it is.
    direct: Agent,
    proxied: Agent,
}

/// Refuses a name with any address that is not public. The addresses that it passes are the ones
/// connected to, so a name cannot change its mind in between.
#[derive(Debug, Default)]
struct PublicOnly<R>(R);

impl<R: Resolver> Resolver for PublicOnly<R> {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, Error> {
        let addresses = self.0.resolve(uri, config, timeout).map_err(|error| match error {
            Error::Io(_) => Error::HostNotFound,
            other => other,
        })?;
        let is_public = addresses.iter().all(|address| guard::is_public(address.ip()));
        if is_public { Ok(addresses) } else { Err(Error::Other(guard::NOT_PUBLIC.into())) }
    }
}

impl Http {
    pub fn new(live_url: Option<Url>) -> Self {
        let authorities = authorities();
        let config = |proxy| {
            Config::builder()
                .proxy(proxy)
                .tls_config(TlsConfig::builder().root_certs(authorities.clone()).build())
                .timeout_global(Some(TIMEOUT))
                .max_redirects(0)
                .http_status_as_error(false)
                .user_agent(concat!("canonry/", env!("CARGO_PKG_VERSION")))
                .build()
        };
        let (proxy, resolver) = (Proxy::try_from_env(), PublicOnly(DefaultResolver::default()));
        Self {
            guarded: Agent::with_parts(config(None), DefaultConnector::default(), resolver),
            direct: config(None).new_agent(),
            proxied: config(proxy.clone()).new_agent(),
            live_url,
            proxy,
        }
    }

    fn agent_for(&self, url: &Url, uri: &Uri) -> Result<&Agent, Error> {
        let is_live = self.live_url.as_ref().is_some_and(|live| guard::same_server(live, url));
        let uses_proxy = self.proxy.as_ref().is_some_and(|proxy| !proxy.is_no_proxy(uri));
        if !uses_proxy || guard::is_loopback(url) {
            return Ok(if is_live { &self.direct } else { &self.guarded });
        }
        if !is_live {
            vet_for_proxy(DefaultResolver::default(), uri, self.guarded.config())?;
        }
        Ok(&self.proxied)
    }

    fn exchange(&self, method: Method, url: &Url) -> Result<Response, Error> {
        let uri: Uri = url.as_str().parse().map_err(ureq::http::Error::from)?;
        let agent = self.agent_for(url, &uri)?;
        let request = match method {
            Method::Head => agent.head(uri),
            // Some applications, such as crates.io, have their pages only for those who ask for HTML.
            Method::Get => agent.get(uri).header("accept", "text/html,*/*;q=0.8"),
            Method::GetPage => agent.get(uri),
        };
        let (head, body) = request.call()?.into_parts();
        let wants_page = method == Method::GetPage && head.status.is_success();
        Ok(Response {
            status: head.status.as_u16(),
            location: header(&head.headers, "location"),
            retry_after: retry_after(&head.headers),
            is_html: body.mime_type().is_some_and(|mime| mime.ends_with("html")),
            page: if wants_page { read_page(body)? } else { None },
        })
    }
}

impl Transport for Http {
    fn send(&self, method: Method, url: &Url) -> Result<Response, String> {
        self.exchange(method, url).map_err(|error| match error {
            Error::Timeout(_) => TIMED_OUT.to_owned(),
            Error::HostNotFound => "the name does not resolve".to_owned(),
            Error::Other(reason) => reason.to_string(),
            Error::Io(error) => format!("connection failed: {error}"),
            other => format!("request failed: {other}"),
        })
    }
}

/// The system's, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name. A bare container has none,
/// and then Mozilla's serve.
fn authorities() -> RootCerts {
    let found = rustls_native_certs::load_native_certs().certs;
    if found.is_empty() {
        return RootCerts::WebPki;
    }
    found.iter().map(|der| Certificate::from_der(der).to_owned()).into()
}

/// A proxy resolves names itself, so the target's is looked up here as well. Behind many proxies no
/// outside name resolves at all, and then the proxy decides.
fn vet_for_proxy(resolver: impl Resolver, uri: &Uri, config: &Config) -> Result<(), Error> {
    let timeout = NextTimeout { after: TIMEOUT.into(), ..NextTimeout::default() };
    match PublicOnly(resolver).resolve(uri, config, timeout) {
        Ok(_) | Err(Error::HostNotFound) => Ok(()),
        Err(error) => Err(error),
    }
}

fn header(headers: &HeaderMap, name: &str) -> Option<String> {
    headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).trim().to_owned())
}

/// Seconds, or a date, which is measured by the server's own clock.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = header(headers, "retry-after")?;
    value.parse().ok().map(Duration::from_secs).or_else(|| {
        let (then, now) =
            (rfc2822::parse(&value).ok()?, rfc2822::parse(&header(headers, "date")?).ok()?);
        then.duration_since(&now).try_into().ok()
    })
}

/// The text of an HTML or XML body within the size limit, counted after any decompression.
fn read_page(body: Body) -> Result<Option<String>, Error> {
    if !body.mime_type().is_none_or(|mime| mime.ends_with("html") || mime.ends_with("xml")) {
        return Ok(None);
    }
    let named = body.charset().and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let mut bytes = Vec::new();
    let length = body.into_reader().take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    let decode = || named.unwrap_or(encoding_rs::UTF_8).decode(&bytes).0.into_owned();
    Ok((length as u64 <= MAX_TEXT_BYTES).then(decode))
}

#[cfg(test)]
mod tests {
    use std::net::SocketAddr;

    use super::*;

    /// Gives every name these addresses. Nothing is connected to.
    #[derive(Debug)]
    struct Fixed(&'static [[u8; 4]]);

    impl Resolver for Fixed {
        fn resolve(
            &self,
            _: &Uri,
            _: &Config,
            _: NextTimeout,
        ) -> Result<ResolvedSocketAddrs, Error> {
            let mut addresses = self.empty();
            self.0.iter().for_each(|&address| addresses.push(SocketAddr::from((address, 80))));
            if addresses.is_empty() { Err(Error::HostNotFound) } else { Ok(addresses) }
        }
    }

    #[test]
    fn one_private_address_refuses_a_name() {
        let (uri, config) = (Uri::from_static("http://orchard.test/"), Config::builder().build());
        let direct =
            |found| PublicOnly(Fixed(found)).resolve(&uri, &config, NextTimeout::default());
        assert!(direct(&[[11, 0, 0, 1]]).is_ok());
        assert!(matches!(direct(&[[11, 0, 0, 1], [10, 0, 0, 1]]), Err(Error::Other(_))));
        assert!(vet_for_proxy(Fixed(&[[10, 0, 0, 1]]), &uri, &config).is_err());
        assert!(vet_for_proxy(Fixed(&[]), &uri, &config).is_ok());
    }

    #[test]
    fn a_date_to_retry_after_is_measured_from_that_of_the_response() {
        let mut headers = HeaderMap::new();
        headers.insert("date", "Tue, 03 Mar 2026 10:00:00 GMT".parse().unwrap());
        headers.insert("retry-after", "Tue, 03 Mar 2026 10:00:45 GMT".parse().unwrap());
        assert_eq!(retry_after(&headers), Some(Duration::from_secs(45)));
    }
}
