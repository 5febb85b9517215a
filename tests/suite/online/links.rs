//! Reading a link as people paste and type it.

use pong::net::{HostServer, Link, LinkError, Online, Site};

fn read(text: &str) -> Result<String, LinkError> {
    text.parse::<Link>().map(|link| link.to_string())
}

#[test]
fn a_link_reads_the_same_however_it_was_copied() {
    for text in [
        "http://pong.example:7664/AB1DE-FGH0K",
        "pong.example:7664/ab1de-fgh0k",
        "HTTP://PONG.EXAMPLE:7664/ABlDEFGHoK",
        "\t http://pong.example:7664/ABIDE-FGHOK/\r\n",
        "http://pong.example:7664/AB1DE-FGH0K.",
        "<http://pong.example:7664/AB1DE-FGH0K>,",
        "`http://pong.example:7664/AB1DE-FGH0K`",
        "[10:02] Fancy a game? See https://rules.example/pong, then http://pong.example:7664/AB1DE-FGH0K!\nBye",
        "[play](http://pong.example:7664/AB1DE-FGH0K)",
        "“pong.example:7664/AB1DE-FGH0K”",
        "http://pong.example:7664/AB1DE-FGH0K%29",
        "http://pong.example:7664/AB1DE-FGH0K?from=chat#top",
    ] {
        assert_eq!(read(text).as_deref(), Ok("http://pong.example:7664/AB1DE-FGH0K"), "{text}");
    }
}

#[test]
fn a_link_may_be_secure_have_a_path_or_be_to_an_ipv6_address() {
    for text in ["https://pong.example/Games/pong/AB1DE-FGH0K", "http://[::1]:7664/AB1DE-FGH0K"] {
        assert_eq!(read(text).as_deref(), Ok(text));
    }
}

#[test]
fn what_is_not_a_link_is_told_why() {
    for (text, error) in [
        ("", LinkError::NotAnAddress),
        ("come and play", LinkError::NotAnAddress),
        ("http://friend.example@other.example/AB1DE-FGH0K", LinkError::NotAnAddress),
        ("ftp://pong.example/AB1DE-FGH0K", LinkError::Scheme),
        ("http://pong.example:76640/AB1DE-FGH0K", LinkError::Port),
        ("http://pong.example:0/AB1DE-FGH0K", LinkError::Port),
        ("http://pong.example:7664", LinkError::NoCode),
        ("AB1DE-FGH0K", LinkError::NoCode),
        ("http://pong.example/AB1DE-FGH0", LinkError::NoCode),
        ("http://pong.example/AB1DE-FGH0U", LinkError::NoCode),
        (&"a".repeat(301), LinkError::TooLong),
    ] {
        assert_eq!(read(text), Err(error), "{text}");
    }
}

#[test]
fn codes_use_all_thirty_two_characters() {
    let code = |_| {
        let host_server = HostServer::Here(([127, 0, 0, 1], 0).into(), None);
        Online::host(&Default::default(), host_server, Default::default())
            .unwrap()
            .link()
            .code
            .to_string()
            .into_bytes()
    };
    // The chance that one is missing from 800 is 1 in 3,000 million.
    let seen: std::collections::BTreeSet<u8> = (0..80).flat_map(code).collect();
    assert_eq!(Vec::from_iter(seen), b"-0123456789ABCDEFGHJKMNPQRSTVWXYZ");
}

#[test]
fn a_page_is_an_invitation_unless_it_is_a_folder_or_a_file() {
    let link = Some(Ok("http://pong.example/a/AB1DE-FGH0K".into()));
    for (path, folder, invitation) in [
        ("/", "", None),
        ("/pong-online/", "/pong-online", None),
        ("/a/index.html?b=/c", "/a", None),
        ("/a/ab1de-fgh0k.#top", "/a", link.clone()),
        ("/a/AB1DE-FGH0K/", "/a", link.clone()),
        ("/a/AB1DE-FGH0K).", "/a", link),
        ("/a/AB1DE-FG", "/a", Some(Err(LinkError::NoCode))),
    ] {
        let address = format!("http://pong.example{path}");
        assert_eq!(
            Site::of_page(&address).unwrap().to_string(),
            format!("http://pong.example{folder}")
        );
        assert_eq!(
            Link::of_page(&address).map(|link| link.map(|link| link.to_string())),
            invitation,
            "{path}"
        );
    }
}
