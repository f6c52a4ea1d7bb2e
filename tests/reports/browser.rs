//! Drives headless Chromium over its DevTools pipe, with real key presses.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Browser {
    chromium: Child,
    messages: Receiver<Value>,
    session: Value,
    calls: u64,
    /// Everything that the browser has announced.
    events: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium talks on descriptors 3 and 4.
        let mut chromium = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .args(["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run"])
            .args(["--disable-background-networking", "--disable-component-update", "--disable-sync"])
            .args(["--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,900"])
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .args(root.then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let pipe = BufReader::new(chromium.stdout.take().unwrap());
        std::thread::spawn(move || {
            pipe.split(0).map_while(Result::ok).try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap()))
        });
        let mut browser =
            Self { chromium, messages, session: Value::Null, calls: 0, events: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.session = attached["sessionId"].take();
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            call["sessionId"] = self.session.clone();
        }
        self.chromium.stdin.as_ref().unwrap().write_all(format!("{call}\0").as_bytes())
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).unwrap();
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn open(&mut self, page: &Path) {
        let url = format!("file://{}", page.display());
        self.call("Page.navigate", json!({"url": url}));
        let loaded = "new Promise(done => document.readyState == 'complete' ? done() : addEventListener('load', done))";
        self.eval(loaded);
        assert!(self.text("location.href").ends_with(".html"));
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].take()
    }

    pub fn text(&mut self, expression: &str) -> String {
        self.eval(expression).as_str().unwrap_or_else(|| panic!("{expression} is no string")).trim().to_owned()
    }

    /// The text of each element that the selector finds.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({selector:?})].map(found => found.textContent.trim())");
        serde_json::from_value(self.eval(&all)).unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        self.eval(&format!("document.querySelector({selector:?}).click()"));
    }

    /// Types into a field, in place of what it held.
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.eval(&format!("{{ const field = document.querySelector({selector:?}); field.focus(); field.select() }}"));
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Picks the option of a menu that has this text.
    pub fn choose(&mut self, selector: &str, text: &str) {
        self.eval(&format!(
            "{{ const menu = document.querySelector({selector:?});
               menu.value = [...menu.options].find(option => option.text == {text:?}).value;
               menu.dispatchEvent(new Event('input')) }}"
        ));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Turns the mouse wheel at a point, and waits until the scrolling is over.
    pub fn scroll(&mut self, x: u32, y: u32, down: i32) {
        let gesture = json!({"x": x, "y": y, "yDistance": -down, "speed": 20_000, "gestureSourceType": "mouse"});
        self.call("Input.synthesizeScrollGesture", gesture);
    }

    /// Clicks a button that saves a file, and waits until that is in `folder`.
    pub fn download(&mut self, selector: &str, folder: &Path) {
        self.call("Page.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}));
        let seen = self.events.len();
        self.click(selector);
        self.wait_for(seen, |event| {
            event["method"] == "Page.downloadProgress" && event["params"]["state"] == "completed"
        });
    }

    /// Opens a page in a second tab, and waits until that has made the first tab load again.
    pub fn open_in_another_tab_and_await_reload(&mut self, page: &Path) {
        let seen = self.events.len();
        self.call("Target.createTarget", json!({"url": format!("file://{}", page.display()), "background": true}));
        self.wait_for(seen, |event| event["method"] == "Page.loadEventFired");
    }

    /// Waits for such an event after the first `seen`.
    fn wait_for(&mut self, seen: usize, is_wanted: impl Fn(&Value) -> bool) {
        while !self.events[seen..].iter().any(&is_wanted) {
            self.events.push(self.messages.recv_timeout(PATIENCE).expect("the event comes"));
        }
    }

    /// Presses keys, given by name with spaces between them. A name may begin with `Alt+`.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            let (key, modifiers) = key.strip_prefix("Alt+").map_or((key, 0), |key| (key, 1));
            let (code, text) = match key {
                "Tab" => (9, ""),
                "Enter" => (13, "\r"),
                "Escape" => (27, ""),
                "ArrowDown" => (40, ""),
                _ if key.len() == 1 => (0, key),
                _ => (0, ""),
            };
            for (kind, text) in [("keyDown", text), ("keyUp", "")] {
                let event = json!({
                    "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text, "modifiers": modifiers
                });
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    /// Presses Tab until the focus is on what the selector finds.
    pub fn tab_to(&mut self, selector: &str) {
        let arrived = (0..60).any(|_| {
            self.press("Tab");
            self.eval(&format!("document.activeElement.matches({selector:?})")) == true
        });
        assert!(arrived, "Tab does not reach {selector}");
    }

    /// Asserts that no script failed, nothing was refused, and only pages themselves were loaded.
    pub fn assert_quiet(&mut self) {
        self.eval("0");
        for event in &self.events {
            match event["method"].as_str().unwrap_or_default() {
                "Runtime.exceptionThrown" | "Log.entryAdded" | "Page.javascriptDialogOpening" => panic!("{event}"),
                "Network.requestWillBeSent" => assert_eq!(event["params"]["type"], "Document", "{event}"),
                _ => {}
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session = Value::Null;
        // An orderly end lets the profile folder be removed. The pipe closes when it is over.
        if self.send("Browser.close", json!({})).is_ok() {
            while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        }
        let _ = self.chromium.kill();
        let _ = self.chromium.wait();
    }
}
