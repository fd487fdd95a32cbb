//! The socket and its limits, and the checks that let only the editor's own page in.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::fmt::Display;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::task::{self, JoinHandle};
use tokio::time::{sleep, timeout};

use crate::{Error, ErrorKind};

/// The limit on the body of a request.
pub(super) const MOST_BYTES: usize = 8 << 20;
/// The limit on a request's headers. A browser also sends the cookies of other local servers.
const MOST_HEADER_BYTES: usize = 512 << 10;
/// Of connections that have not shown the token, only the newest stay open.
const MOST_STRANGERS: usize = 64;
/// The time for a request's headers to come, and again for its body.
const READ_TIME: Duration = Duration::from_secs(30);
/// How long the browser's address waits for its one visit.
const INVITATION_TIME: Duration = Duration::from_secs(120);
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src blob: data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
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

pub(super) type Reply = Response<Full<Bytes>>;
type Router = dyn Fn(Call) -> Reply + Send + Sync;

pub(super) fn reply(status: StatusCode, media_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    *reply.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", media_type)]) {
        reply.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    reply
}

pub(super) fn refusal(status: StatusCode, reason: &str) -> Reply {
    reply(status, "text/plain; charset=utf-8", format!("{reason}\n"))
}

pub(super) struct Server {
    socket: TcpListener,
    gate: Arc<Gate>,
}

/// What a request must know to get in.
struct Gate {
    host: String,
    token: String,
    /// It stands in for the token in a browser's arguments, which other users can read.
    invitation: String,
    is_invited: AtomicBool,
    started: Instant,
}

fn io_error(what: &str, cause: impl Display) -> Error {
    Error::of(ErrorKind::Io, format!("{what}: {cause}"))
}

fn secret() -> Result<String, Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| io_error("the system gave no token", cause))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(port: u16) -> Result<Self, Error> {
        let failure = |cause| {
            io_error(&format!("cannot listen on port {port}"), cause)
                .with_hint("choose another with --port, or leave that out for a free one")
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failure)?;
        socket.set_nonblocking(true).map_err(failure)?;
        let gate = Gate {
            host: socket.local_addr().map_err(failure)?.to_string(),
            token: secret()?,
            invitation: secret()?,
            is_invited: AtomicBool::new(false),
            started: Instant::now(),
        };
        Ok(Self { socket, gate: Arc::new(gate) })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.gate.host, self.gate.token)
    }

    /// An address that leads to the page once.
    pub fn invitation(&self) -> String {
        self.gate.is_invited.store(true, Ordering::Relaxed);
        format!("http://{}/{}/", self.gate.host, self.gate.invitation)
    }

    /// Answers each request in a thread of its own, so that a search holds up no other.
    pub fn serve(self, router: Arc<Router>) -> Result<Infallible, Error> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let served = runtime.and_then(|runtime| runtime.block_on(self.accept_all(router)));
        served.map_err(|cause| io_error("the editor cannot start", cause))
    }

    async fn accept_all(self, router: Arc<Router>) -> std::io::Result<Infallible> {
        let socket = tokio::net::TcpListener::from_std(self.socket)?;
        let mut strangers: VecDeque<(JoinHandle<_>, Arc<AtomicBool>)> = VecDeque::new();
        loop {
            let Ok((stream, _)) = socket.accept().await else {
                // The process may open no more files until a connection closes.
                sleep(ACCEPT_PAUSE).await;
                continue;
            };
            strangers.retain(|(task, known)| !task.is_finished() && !known.load(Ordering::Relaxed));
            if strangers.len() == MOST_STRANGERS
                && let Some((oldest, _)) = strangers.pop_front()
            {
                oldest.abort();
                let _ = oldest.await;
            }
            // Otherwise the end of an answer waits some 40 ms for the browser to acknowledge its start.
            let _ = stream.set_nodelay(true);
            let is_known = Arc::new(AtomicBool::new(false));
            let shared = (self.gate.clone(), router.clone(), is_known.clone());
            let service = service_fn(move |request| {
                let (gate, router, is_known) = shared.clone();
                async move {
                    let call = match gate.admit(request, &is_known).await {
                        Ok(call) => call,
                        Err(reply) => return Ok(*reply),
                    };
                    task::spawn_blocking(move || router(call)).await
                }
            });
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(READ_TIME)
                .max_buf_size(MOST_HEADER_BYTES)
                .serve_connection(TokioIo::new(stream), service);
            strangers.push_back((task::spawn(connection), is_known));
        }
    }
}

/// Takes the same time wherever the first wrong character stands.
fn is_secret(given: &str, secret: &str) -> bool {
    let pairs = given.bytes().zip(secret.bytes());
    given.len() == secret.len() && pairs.fold(0, |wrong, (a, b)| wrong | (a ^ b)) == 0
}

impl Gate {
    async fn admit(
        &self,
        request: Request<Incoming>,
        is_known: &AtomicBool,
    ) -> Result<Call, Box<Reply>> {
        let (head, body) = request.into_parts();
        let text_of = |name: HeaderName| head.headers.get(name).map(|it| it.to_str().unwrap_or(""));
        let forbidden = |reason| Err(refusal(StatusCode::FORBIDDEN, reason).into());
        // Another site can point its own name at 127.0.0.1, but it cannot forge these two.
        let is_own = |host: &str| host == self.host || self.host.strip_suffix(":80") == Some(host);
        if !text_of(header::HOST).is_some_and(is_own) {
            return forbidden("This host is not the editor's.");
        }
        let origin = text_of(header::ORIGIN);
        if origin.is_some_and(|origin| !origin.strip_prefix("http://").is_some_and(is_own)) {
            return forbidden("Only the editor's own page may ask.");
        }
        let path = head.uri.path().trim_start_matches('/');
        let (token, route) = path.split_once('/').unwrap_or_default();
        if is_secret(token, &self.invitation)
            && self.started.elapsed() < INVITATION_TIME
            && self.is_invited.swap(false, Ordering::Relaxed)
        {
            let mut reply = refusal(StatusCode::SEE_OTHER, "");
            let page = HeaderValue::try_from(format!("/{}/", self.token));
            reply.headers_mut().extend(page.map(|page| (header::LOCATION, page)));
            return Err(reply.into());
        }
        if !is_secret(token, &self.token) {
            return forbidden("Open the whole address that `kilim edit` printed.");
        }
        is_known.store(true, Ordering::Relaxed);
        let body = match head.method {
            Method::GET => None,
            Method::POST => Some(bytes_of(body).await?),
            _ => return Err(refusal(StatusCode::METHOD_NOT_ALLOWED, "Use GET or POST.").into()),
        };
        Ok(Call {
            route: route.into(),
            query: head.uri.query().unwrap_or_default().into(),
            languages: text_of(header::ACCEPT_LANGUAGE).unwrap_or_default().into(),
            body,
        })
    }
}

async fn bytes_of(body: Incoming) -> Result<Vec<u8>, Box<Reply>> {
    let reason = format!("A request has a limit of {} MiB, and must come whole.", MOST_BYTES >> 20);
    let too_large = || Box::new(refusal(StatusCode::PAYLOAD_TOO_LARGE, &reason));
    if body.size_hint().lower() > MOST_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(READ_TIME, Limited::new(body, MOST_BYTES).collect()).await {
        Ok(read) => Ok(read.map_err(|_| too_large())?.to_bytes().into()),
        Err(_) => Err(refusal(StatusCode::REQUEST_TIMEOUT, "The request broke off.").into()),
    }
}
