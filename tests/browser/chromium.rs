//! Chromium, driven through its DevTools protocol: real input in, and pixels out.

use std::{
    fs,
    net::TcpStream,
    os::unix::fs::MetadataExt,
    process::{Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{Message, WebSocket, client};

use crate::{
    process::{PATIENCE, Process, wait_for},
    shot::Shot,
};

const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-port=0",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// A browser of its own, with one tab.
pub struct Tab {
    socket: WebSocket<TcpStream>,
    calls: u64,
    /// What it has said unasked.
    pub events: Vec<Value>,
    _browser: Process,
    _profile: TempDir,
}

impl Tab {
    pub fn new(width: u32, height: u32, density: u32, flags: &[&str]) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("chromium");
        command
            .args(FLAGS)
            .args(flags)
            .arg(format!("--user-data-dir={}", profile.path().display()));
        // It will not start as root with its sandbox on.
        command.args((profile.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        let browser = Process::start(command.stderr(Stdio::null()));
        let (port, path) = wait_for("Chromium", || {
            let text = fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?;
            text.split_once('\n').map(|(port, path)| (port.to_owned(), path.to_owned()))
        });
        let connect = |path: &str| {
            let stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
            client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap().0
        };
        let mut tab = Self {
            socket: connect(&path),
            calls: 0,
            events: vec![],
            _browser: browser,
            _profile: profile,
        };
        let target = tab.call("Target.createTarget", json!({ "url": "about:blank" }));
        tab.socket = connect(&format!("/devtools/page/{}", target["targetId"].as_str().unwrap()));
        for domain in ["Page", "Runtime", "Network"] {
            tab.call(&format!("{domain}.enable"), json!({}));
        }
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": false });
        tab.call("Emulation.setDeviceMetricsOverride", screen);
        tab
    }

    fn read(&mut self) -> Value {
        serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap()
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let request = json!({ "id": self.calls, "method": method, "params": params });
        self.socket.send(Message::text(request.to_string())).unwrap();
        loop {
            let mut message = self.read();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    pub fn go_to(&mut self, url: &str) {
        self.call_until("Page.navigate", json!({ "url": url }), "Page.loadEventFired");
    }

    /// The page may be one that the browser has kept as it was.
    pub fn go_back(&mut self) {
        let history = self.call("Page.getNavigationHistory", json!({}));
        let entry = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 1];
        let params = json!({ "entryId": entry["id"] });
        self.call_until("Page.navigateToHistoryEntry", params, "Page.frameNavigated");
    }

    pub fn call_until(&mut self, method: &str, params: Value, event: &str) {
        self.events.clear();
        self.call(method, params);
        while !self.events.iter().any(|it| it["method"] == event) {
            let message = self.read();
            self.events.push(message);
        }
    }

    pub fn before_each_page(&mut self, source: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    }

    /// The first line of JSON on the console that has this key.
    #[track_caller]
    pub fn told(&mut self, key: &str) -> Value {
        wait_for(key, || {
            self.evaluate("0");
            let lines =
                self.events.iter().filter_map(|it| it["params"]["args"][0]["value"].as_str());
            lines
                .filter_map(|it| serde_json::from_str::<Value>(it).ok())
                .find(|it| it.get(key).is_some())
        })
    }

    /// `kind` is `keyDown` or `keyUp`.
    pub fn key(&mut self, kind: &str, code: &str) {
        let key = code.strip_prefix("Key").map_or(code.into(), str::to_lowercase);
        self.call("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": key }));
    }

    pub fn press(&mut self, codes: &[&str]) {
        for code in codes {
            self.key("keyDown", code);
            self.key("keyUp", code);
            self.frames();
        }
    }

    /// `kind` is `touchStart`, `touchMove` or `touchEnd`, and `fingers` are those that are still down.
    pub fn touch(&mut self, kind: &str, fingers: &[[usize; 2]]) {
        let points =
            fingers.iter().enumerate().map(|(id, [x, y])| json!({ "id": id, "x": x, "y": y }));
        self.call(
            "Input.dispatchTouchEvent",
            json!({ "type": kind, "touchPoints": Vec::from_iter(points) }),
        );
    }

    pub fn tap(&mut self, spot: [usize; 2]) {
        self.touch("touchStart", &[spot]);
        self.touch("touchEnd", &[]);
        self.frames();
    }

    pub fn drop_file(&mut self, path: &std::path::Path) {
        let data = json!({ "items": [], "files": [path], "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.call(
                "Input.dispatchDragEvent",
                json!({ "type": kind, "x": 400, "y": 300, "data": data }),
            );
        }
    }

    /// Waits for a few.
    pub fn frames(&mut self) {
        std::thread::sleep(Duration::from_millis(30));
        for _ in 0..5 {
            self.evaluate("new Promise(requestAnimationFrame)");
        }
    }

    /// Takes screenshots until one has what is looked for.
    #[track_caller]
    pub fn look_for<T>(&mut self, what: &str, find: impl Fn(&Shot) -> Option<T>) -> T {
        wait_for(what, || {
            let png = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
            let mut convert = assert_cmd::Command::new("sh");
            convert.args(["-c", "base64 -d | convert png:- -depth 8 ppm:-"]);
            let image = convert.write_stdin(png["data"].as_str().unwrap()).unwrap().stdout;
            let [_, size, _, bytes] = Vec::from_iter(image.splitn(4, |&byte| byte == b'\n'))[..]
            else {
                panic!()
            };
            let width = str::from_utf8(size).unwrap().split(' ').next().unwrap().parse().unwrap();
            find(&Shot { width, pixels: bytes.as_chunks().0.to_vec() })
        })
    }
}

impl Drop for Tab {
    /// Killing the browser would leave its children running.
    fn drop(&mut self) {
        _ = self.socket.send(Message::text(r#"{"id":0,"method":"Browser.close"}"#));
        while self.socket.read().is_ok() {}
    }
}
