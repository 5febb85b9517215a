//! Which of this machine's addresses to put in a link. Nothing is sent to find out.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};

/// The address that was bound or, if that is all of them, each that a friend might reach, the likeliest first.
/// With no network, that is only loopback.
pub(super) fn own_addresses(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = all.filter(|interface| {
        interface.is_oper_up()
            && !interface.is_link_local()
            && !interface.is_loopback()
            && interface.ip().is_ipv4() == bound.is_ipv4()
    });
    let found = usable.map(|interface| (interface.ip(), interface.is_p2p())).collect();
    let loopback =
        if bound.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
    Some(in_order(found, default_route(bound)))
        .filter(|all| !all.is_empty())
        .unwrap_or(vec![loopback])
}

/// Connecting a UDP socket only asks the system which way it would go. These addresses are kept for examples.
fn default_route(any: IpAddr) -> Option<IpAddr> {
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect(if any.is_ipv4() { "192.0.2.1:9" } else { "[2001:db8::1]:9" }).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// Each comes with whether it is a tunnel. A VPN may have the default route, but a friend at home is not on it.
fn in_order(mut found: Vec<(IpAddr, bool)>, default_route: Option<IpAddr>) -> Vec<IpAddr> {
    found.sort_by_key(|&(address, is_a_tunnel)| (is_a_tunnel, Some(address) != default_route));
    found.into_iter().map(|(address, _)| address).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_route_comes_before_a_virtual_machines_bridge_unless_it_is_a_tunnel() {
        let [bridge, office, vpn] =
            [[192, 168, 64, 1], [10, 0, 0, 7], [10, 8, 0, 2]].map(IpAddr::from);
        let found = || vec![(vpn, true), (bridge, false), (office, false)];
        assert_eq!(in_order(found(), Some(office)), [office, bridge, vpn]);
        assert_eq!(in_order(found(), Some(vpn))[2], vpn);
    }
}
