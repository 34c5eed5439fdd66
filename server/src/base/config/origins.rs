//! Which web pages may call the server.

use url::Url;

use super::{Config, values::web_url};

/// An entry of `--allowed-origins`.
#[derive(Clone, Debug)]
pub(super) enum AllowedOrigin {
    Any,
    /// A host that begins with `*.` stands for its subdomains, and `*` for any.
    Site {
        url: Url,
        has_any_port: bool,
    },
}

impl AllowedOrigin {
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        if text == "*" {
            return Ok(Self::Any);
        }
        let portless = text.trim_end_matches('/').strip_suffix(":*");
        Ok(Self::Site { url: web_url(portless.unwrap_or(text))?, has_any_port: portless.is_some() })
    }

    fn covers(&self, page: Option<&Url>) -> bool {
        let Self::Site { url, has_any_port } = self else { return true };
        let Some(page) = page else { return false };
        let parent =
            url.domain().filter(|domain| *domain == "*" || domain.starts_with("*.")).map(|domain| &domain[1..]);
        let is_subdomain = parent.zip(page.host_str()).is_some_and(|(parent, domain)| domain.ends_with(parent));
        url.scheme() == page.scheme()
            && (url.host() == page.host() || is_subdomain)
            && (url.port() == page.port() || *has_any_port)
    }
}

impl Config {
    /// Decides on a request's `Origin` and `Host` headers. The server's own page is always welcome.
    pub(crate) fn allows_origin(&self, origin: &str, host: Option<&str>) -> bool {
        if self.allowed_origins.is_empty() {
            return true;
        }
        let page = Url::parse(origin).ok();
        let is_own = |page: &Url| {
            let is_at = |address: &str| Url::parse(address).is_ok_and(|own| own.origin() == page.origin());
            // Behind a proxy the server cannot know its own scheme.
            host.is_some_and(|host| is_at(&format!("{}://{host}", page.scheme())))
                || self.public_url.as_deref().is_some_and(is_at)
        };
        self.allowed_origins.iter().any(|allowed| allowed.covers(page.as_ref())) || page.as_ref().is_some_and(is_own)
    }
}
