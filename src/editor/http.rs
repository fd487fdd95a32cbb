//! The socket, and the checks that let only the editor's own page in.

use std::io::{self, Cursor, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::{mem, thread};

use tiny_http::{HTTPVersion, Header, Method, Request, Response, Server};

use crate::{Error, ErrorKind};

/// The limit on the body of a request.
pub(super) const MOST_BYTES: usize = 8 << 20;
/// A refused body is read to its end so that its sender gets the answer, unless it is longer still.
const MOST_SKIPPED_BYTES: usize = 8 * MOST_BYTES;
const TOKEN_BYTES: usize = 16;

const HEADERS: [(&str, &str); 5] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src blob: data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Cache-Control", "no-store"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
];

/// A request that has passed every check.
pub(super) struct Call {
    /// The path after the token.
    pub route: String,
    pub query: String,
    /// What the browser says of its user's languages.
    pub languages: String,
    /// `None` for a GET.
    pub body: Option<Vec<u8>>,
}

pub(super) struct Reply {
    pub status: u16,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn ok(media_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, media_type, body: body.into() }
    }

    pub fn refusal(status: u16, reason: &str) -> Self {
        Self { status, media_type: "text/plain; charset=utf-8", body: format!("{reason}\n").into() }
    }

    fn response(self) -> Response<Cursor<Vec<u8>>> {
        let mut response = Response::from_data(self.body).with_chunked_threshold(usize::MAX);
        for (name, value) in HEADERS.into_iter().chain([("Content-Type", self.media_type)]) {
            if let Ok(header) = Header::from_bytes(name, value) {
                response.add_header(header);
            }
        }
        response.with_status_code(self.status)
    }
}

pub(super) struct Listener {
    server: Server,
    gate: Arc<Gate>,
}

/// What a request must know to get in.
struct Gate {
    host: String,
    token: String,
}

impl Listener {
    /// Port 0 is any that is free.
    pub fn bind(port: u16) -> Result<Self, Error> {
        let failure = |cause: &dyn std::fmt::Display| {
            Error::of(ErrorKind::Io, format!("cannot listen on port {port}: {cause}"))
                .with_hint("choose another with --port, or leave that out for a free one")
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|e| failure(&e))?;
        let host = socket.local_addr().map_err(|cause| failure(&cause))?.to_string();
        send_at_once(&socket).map_err(|cause| failure(&cause))?;
        let server = Server::from_listener(socket, None).map_err(|cause| failure(&cause))?;

        let mut secret = [0; TOKEN_BYTES];
        getrandom::fill(&mut secret).map_err(|cause| {
            Error::of(ErrorKind::Io, format!("the system gave no random token: {cause}"))
        })?;
        let token = secret.map(|byte| format!("{byte:02x}")).concat();
        Ok(Self { server, gate: Arc::new(Gate { host, token }) })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.gate.host, self.gate.token)
    }

    /// Answers each request in a thread of its own, so that a search holds up no other.
    pub fn serve(self, answer: impl Fn(Call) -> Reply + Send + Sync + 'static) -> Error {
        let answer = Arc::new(answer);
        loop {
            let mut request = match self.server.recv() {
                Ok(request) => request,
                Err(cause) => {
                    return Error::of(ErrorKind::Io, format!("the editor cannot go on: {cause}"));
                }
            };
            let gate = self.gate.clone();
            let answer = answer.clone();
            // Without a thread the request is dropped, which answers it with status 500.
            let _ = thread::Builder::new().spawn(move || {
                let reply = gate.admit(&mut request).map_or_else(|refusal| refusal, &*answer);
                respond(request, reply);
            });
        }
    }
}

/// Otherwise the end of each answer waits some 40 ms for the browser to acknowledge its start.
/// Connections inherit the option, which only a stream has a method for.
fn send_at_once(socket: &TcpListener) -> io::Result<()> {
    #[cfg(unix)]
    let handle = std::os::fd::OwnedFd::from(socket.try_clone()?);
    #[cfg(windows)]
    let handle = std::os::windows::io::OwnedSocket::from(socket.try_clone()?);
    TcpStream::from(handle).set_nodelay(true)
}

fn respond(request: Request, reply: Reply) {
    if request.body_length().is_some_and(|length| length > MOST_SKIPPED_BYTES) {
        // Dropping the request would make `tiny_http` allocate all of the length that it claims.
        mem::forget(request.upgrade("none", reply.response()));
    } else {
        // A page that has gone needs no answer.
        let _ = respond_and_close(request, reply);
    }
}

/// Of connections that come at the same moment, `tiny_http` may leave one waiting until another
/// closes. So none stays open, although that takes a header which it does not let a response have.
fn respond_and_close(request: Request, reply: Reply) -> io::Result<()> {
    let mut bytes = Vec::new();
    reply.response().raw_print(&mut bytes, HTTPVersion(1, 1), &[], false, None)?;
    let first_line = bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    bytes.splice(first_line..first_line, *b"Connection: close\r\n");
    let mut writer = request.into_writer();
    writer.write_all(&bytes)?;
    writer.flush()
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    let found = request.headers().iter().find(|header| header.field.equiv(name));
    found.map(|header| header.value.as_str())
}

impl Gate {
    fn admit(&self, request: &mut Request) -> Result<Call, Reply> {
        // Another site can point its own name at 127.0.0.1, but it cannot forge these two.
        let is_own = |host: &str| host == self.host || self.host.strip_suffix(":80") == Some(host);
        if !header(request, "Host").is_some_and(is_own) {
            return Err(Reply::refusal(403, "This host is not the editor's."));
        }
        let origin = header(request, "Origin");
        if origin.is_some_and(|origin| !origin.strip_prefix("http://").is_some_and(is_own)) {
            return Err(Reply::refusal(403, "Only the editor's own page may ask."));
        }
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        let parts = path.strip_prefix('/').and_then(|path| path.split_once('/'));
        let Some((_, route)) = parts.filter(|(token, _)| self.is_token(token)) else {
            return Err(Reply::refusal(403, "Open the whole address that `kilim edit` printed."));
        };
        let mut call = Call {
            route: route.into(),
            query: query.into(),
            languages: header(request, "Accept-Language").unwrap_or_default().into(),
            body: None,
        };
        match request.method() {
            Method::Get => {}
            Method::Post => call.body = Some(body_of(request)?),
            _ => return Err(Reply::refusal(405, "The editor takes GET and POST.")),
        }
        Ok(call)
    }

    /// Takes the same time wherever the first wrong character stands.
    fn is_token(&self, given: &str) -> bool {
        let pairs = given.bytes().zip(self.token.bytes());
        given.len() == self.token.len() && pairs.fold(0, |wrong, (a, b)| wrong | (a ^ b)) == 0
    }
}

fn body_of(request: &mut Request) -> Result<Vec<u8>, Reply> {
    let too_large =
        || Reply::refusal(413, &format!("A request has a limit of {} MiB.", MOST_BYTES >> 20));
    if request.body_length().is_some_and(|length| length > MOST_BYTES) {
        return Err(too_large());
    }
    // A body in chunks states no length.
    let most = request.body_length().unwrap_or(MOST_BYTES + 1);
    let mut body = Vec::new();
    let read = request.as_reader().take(most as u64).read_to_end(&mut body);
    read.map_err(|_| Reply::refusal(400, "The request broke off."))?;
    if body.len() > MOST_BYTES { Err(too_large()) } else { Ok(body) }
}
