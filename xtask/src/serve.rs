//! A static file server for the demo site, on the loopback address alone.

use std::fs::File;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

/// The policy that the elements promise to run under.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

pub(crate) fn serve(root: &Path, port: u16) -> Result<()> {
    let server =
        Server::http(("127.0.0.1", port)).map_err(|error| anyhow!("--port {port}: {error}"))?;
    println!("The demo is at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let found =
            locate(root, request.url()).and_then(|path| Some((File::open(&path).ok()?, path)));
        let mut response = match found {
            Some((file, path)) => {
                let kind = mime_guess::from_path(path).first_or_octet_stream();
                Response::from_file(file)
                    .with_header(header("Content-Type", kind.as_ref())?)
                    .boxed()
            }
            None => {
                // Its links are relative, and the missing page may have been in any folder.
                let page = std::fs::read_to_string(root.join("404.html"))?.replacen(
                    "<head>",
                    r#"<head><base href="/" />"#,
                    1,
                );
                Response::from_string(page)
                    .with_status_code(404)
                    .with_header(header("Content-Type", "text/html")?)
                    .boxed()
            }
        };
        response.add_header(header("Content-Security-Policy", POLICY)?);
        response.add_header(header("Cache-Control", "no-cache")?);
        // A browser that has stopped listening is no reason to stop serving.
        request.respond(response).ok();
    }
    Ok(())
}

fn header(name: &str, value: &str) -> Result<Header> {
    Header::from_bytes(name, value).map_err(|()| anyhow!("{name} is not ASCII"))
}

/// The file that a URL names, if it stays within `root`.
fn locate(root: &Path, url: &str) -> Option<PathBuf> {
    let path = Path::new(url.split(['?', '#']).next()?.trim_start_matches('/'));
    let path = path
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
        .then(|| root.join(path))?;
    Some(if path.is_dir() { path.join("index.html") } else { path })
}

#[test]
fn urls_stay_within_the_site() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert_eq!(locate(root, "/?a=/b"), Some(root.join("index.html")));
    assert_eq!(locate(root, "//src/main.rs"), Some(root.join("src/main.rs")));
    assert_eq!(locate(root, "/src/../../Cargo.toml"), None);
}
