//! Messages over the standard streams. The library's own reader ends the server at the first message
//! that it cannot parse, and editors do send such: a buffer may hold half an emoji.

use std::io::{self, BufRead, Read};
use std::thread::{self, JoinHandle};

use lsp_server::{Connection, ErrorCode, Message, Notification, RequestId, Response};
use serde_json::{Value, json};

/// The server's end, and the thread that writes. That ends once the server has dropped its end.
pub fn stdio() -> (Connection, JoinHandle<io::Result<()>>) {
    let (server, Connection { sender, receiver }) = Connection::memory();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = next_body(&mut input) {
            let message = match parse(&body) {
                Ok(message) => message,
                Err(complaint) => {
                    _ = complaint.write(&mut io::stdout().lock());
                    continue;
                }
            };
            let is_exit = matches!(&message, Message::Notification(it) if it.method == "exit");
            if sender.send(message).is_err() || is_exit {
                break;
            }
        }
    });
    let write_all =
        move || receiver.into_iter().try_for_each(|it| it.write(&mut io::stdout().lock()));
    (server, thread::spawn(write_all))
}

/// `None` at the end of the input.
fn next_body(input: &mut impl BufRead) -> Option<String> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.split_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        } else if let (Some(length), "") = (length, line.trim()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).ok()?;
            return Some(String::from_utf8_lossy(&body).into_owned());
        }
    }
}

/// The error is what to tell the editor.
fn parse(body: &str) -> Result<Message, Box<Message>> {
    let body = without_lone_surrogates(body);
    serde_json::from_str(&body).map_err(|error| {
        let complaint = format!("Canonry passed over a message that it cannot read: {error}");
        let id = serde_json::from_str::<Value>(&body)
            .ok()
            .map(|mut it| it.get_mut("id").map(Value::take));
        Box::new(match id.flatten().and_then(|id| serde_json::from_value::<RequestId>(id).ok()) {
            Some(id) => Response::new_err(id, ErrorCode::InvalidRequest as i32, complaint).into(),
            None => Notification::new(
                "window/logMessage".to_owned(),
                json!({ "type": 1, "message": complaint }),
            )
            .into(),
        })
    })
}

/// U+FFFD takes the place of each. That is one UTF-16 unit too, so positions hold.
fn without_lone_surrogates(json: &str) -> String {
    let unit_at = |rest: &str| u16::from_str_radix(rest.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(backslash) = rest.find('\\') {
        mended.push_str(&rest[..backslash]);
        rest = &rest[backslash..];
        let length = match unit_at(rest) {
            Some(0xd800..=0xdbff) if matches!(unit_at(&rest[6..]), Some(0xdc00..=0xdfff)) => 12,
            Some(0xd800..=0xdfff) => {
                mended.push('\u{fffd}');
                rest = &rest[6..];
                continue;
            }
            _ => rest.ceil_char_boundary(2.min(rest.len())),
        };
        mended.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::without_lone_surrogates;

    #[test]
    fn only_half_an_emoji_is_replaced() {
        let mended = without_lone_surrogates(r#""\ud83d\udea2 \ud83d \udea2 \\ud83d \u00e9\"#);
        assert_eq!(mended, "\"\\ud83d\\udea2 \u{fffd} \u{fffd} \\\\ud83d \\u00e9\\");
    }
}
