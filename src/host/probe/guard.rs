//! Which URLs and addresses may be asked. Content can come from strangers, so a link must never
//! make the program reach into the network that it runs in. Only the live site is exempt.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use canonry_project::probe::{has_credentials, is_http};
use url::{Host, Url};

pub(super) const NOT_PUBLIC: &str = "not a public address";

/// Names that, with all below them, are for examples or for local use.
const RESERVED_NAMES: &[&str] = &[
    "example.com",
    "example.net",
    "example.org",
    "example.edu",
    "example",
    "test",
    "invalid",
    "localhost",
    "localdomain",
    "local",
    "internal",
    "lan",
    "home",
    "corp",
    "arpa",
    "onion",
    "alt",
];

/// Networks, by first address and prefix length, that are not the public internet.
const SPECIAL_V4: &[([u8; 4], u32)] = &[
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

/// Judges all that can be told from the URL itself. A name is judged again by its addresses.
pub(super) fn admit(url: &Url, live: Option<&Url>) -> Result<(), &'static str> {
    match url.host() {
        _ if !is_http(url) => Err("not an http(s) URL"),
        _ if has_credentials(url) => Err("the URL holds credentials"),
        _ if live.is_some_and(|live| same_server(live, url)) => Ok(()),
        Some(Host::Domain(name)) if is_reserved(name) => Err("a reserved name"),
        Some(Host::Ipv4(address)) if !is_public_v4(address) => Err(NOT_PUBLIC),
        Some(Host::Ipv6(address)) if !is_public_v6(address) => Err(NOT_PUBLIC),
        _ => Ok(()),
    }
}

pub(super) fn same_server(a: &Url, b: &Url) -> bool {
    a.host() == b.host() && a.port_or_known_default() == b.port_or_known_default()
}

/// Whether `url` names this machine.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => is_under(name, "localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback(),
        None => false,
    }
}

fn is_under(name: &str, domain: &str) -> bool {
    let head = name.trim_end_matches('.').strip_suffix(domain);
    head.is_some_and(|head| head.is_empty() || head.ends_with('.'))
}

fn is_reserved(name: &str) -> bool {
    !name.trim_end_matches('.').contains('.') || RESERVED_NAMES.iter().any(|it| is_under(name, it))
}

pub(super) fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let is_in = |&(network, prefix): &([u8; 4], u32)| {
        (address.to_bits() ^ u32::from_be_bytes(network)).leading_zeros() >= prefix
    };
    !SPECIAL_V4.iter().any(is_in)
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // IPv4 in disguise: mapped, behind NAT64, or 6to4.
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => {
            is_public_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)))
        }
        // Protocol assignments, Teredo among them, and documentation.
        [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x3fff, 0..=0xfff, ..] => false,
        [first, ..] => (0x2000..=0x3fff).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(url: &str) -> Result<(), &'static str> {
        admit(&Url::parse(url).unwrap(), Some(&Url::parse("http://localhost:1313/").unwrap()))
    }

    #[test]
    fn no_spelling_of_a_private_address_is_admitted() {
        let hosts = "127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.0.1 169.254.0.9 \
                     100.64.0.1 255.255.255.255 [::] [::1] [fe80::1] [fd00::1] [ff02::1] \
                     [::ffff:10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [2001::1] [2001:db8::1]";
        for host in hosts.split_whitespace() {
            assert_eq!(verdict(&format!("http://{host}/")), Err(NOT_PUBLIC), "{host}");
        }
    }

    #[test]
    fn their_public_neighbours_are() {
        for host in ["172.32.0.1", "100.128.0.1", "[2a00::1]", "[::ffff:11.0.0.1]", "myexample.com"]
        {
            assert_eq!(verdict(&format!("http://{host}/")), Ok(()), "{host}");
        }
    }

    #[test]
    fn reserved_names_credentials_and_other_schemes_are_refused() {
        for host in ["WWW.Example.com.", "a.test", "wiki", "nas.local", "me:pw@localhost:1313"] {
            assert!(verdict(&format!("http://{host}/")).is_err(), "{host}");
        }
        assert!(verdict("ftp://localhost:1313/").is_err());
    }

    #[test]
    fn only_the_host_and_port_of_the_live_site_are_exempt() {
        assert_eq!(verdict("http://localhost:1313/a"), Ok(()));
        assert!(verdict("http://localhost:1314/a").is_err());
        assert!(verdict("http://127.0.0.1:1313/a").is_err());
    }
}
