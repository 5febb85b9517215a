//! Which of this machine's addresses to put in a link. Nothing is sent to find out.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// How the names of interfaces begin that lead only to containers and virtual machines.
const VIRTUAL: [&str; 8] = ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "vEthernet"];

/// The address that was bound or, if that is all of them, the likeliest to reach a friend.
pub(super) fn own_address(bound: IpAddr) -> IpAddr {
    if !bound.is_unspecified() {
        return bound;
    }
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = all.filter(|interface| {
        interface.is_oper_up()
            && !interface.is_link_local()
            && interface.ip().is_ipv4() == bound.is_ipv4()
    });
    let loopback =
        if bound.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
    usable
        .min_by_key(|interface| rank(&interface.name, interface.ip(), interface.is_p2p()))
        .map_or(loopback, |interface| interface.ip())
}

/// The lowest is the best.
fn rank(name: &str, address: IpAddr, is_a_tunnel: bool) -> impl Ord + use<> {
    let is_virtual = VIRTUAL.iter().any(|start| name.starts_with(start));
    let is_at_home = matches!(address, IpAddr::V4(it) if it.octets().starts_with(&[192, 168]));
    (address.is_loopback(), is_virtual, is_a_tunnel, !is_at_home)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_network_comes_before_an_office_a_tunnel_a_container_and_loopback() {
        let best_first = [
            ("wlan0", [192, 168, 1, 5], false),
            ("eth0", [10, 0, 0, 7], false),
            ("tun0", [192, 168, 200, 2], true),
            ("virbr0", [192, 168, 122, 1], false),
            ("lo", [127, 0, 0, 1], false),
        ];
        let ranks = best_first.map(|(name, address, tunnel)| rank(name, address.into(), tunnel));
        assert!(ranks.is_sorted_by(|a, b| a < b));
    }
}
