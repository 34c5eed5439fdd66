//! QR codes, for invite links.

use popfall_protocol::{Code, Refusal};
use qrcode::{QrCode, render::svg};

use super::{Caller, Result};

const LONGEST_TEXT: usize = 300;

/// As SVG.
pub(crate) async fn qr_code(caller: &Caller, text: String) -> Result<String> {
    let too_large = || Refusal::new(Code::TooLarge, format!("A QR code holds at most {LONGEST_TEXT} bytes."));
    if text.len() > LONGEST_TEXT {
        return Err(too_large().into());
    }
    let draw = move || QrCode::new(text).map(|code| code.render::<svg::Color>().build());
    let place = caller.limits.lanes.pictures.enter(caller.address, None).await;
    Ok(caller.workers.run(place, draw).await?.map_err(|_| too_large())?)
}
