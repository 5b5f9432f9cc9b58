//! The library's notes and errors, for someone who has controls and no flags.

use engrave_project::{JobError, Note, SettingError};

/// It stands before each name of a setting. The page puts that control's label in the name's place, and shows the message
/// beside the first such control.
const MARK: &str = "\u{e000}";
/// It ends the name of the control that a message is about, where the message does not name it.
const ABOUT: &str = "\u{e001}";

/// The words of a note.
pub(crate) fn of_note(note: &Note) -> String {
    let beside = |control: &str, text: String| format!("{control}{ABOUT}{text}");
    match *note {
        Note::HeadsLeftOut { left_out, found } => beside(
            "frame",
            format!(
                "this leaves out {left_out} of the {found} heads: tap a face, or choose the whole photo"
            ),
        ),
        Note::HeadsTooSmall => beside(
            "frame",
            "the faces are small, so the whole subject is framed: tap a face to close in on it"
                .into(),
        ),
        Note::NoSuchHead { .. } => {
            beside("frame", "the face that was chosen is not in this picture".into())
        }
        Note::FaceNotUpright { .. } => {
            beside("frame", "the face is not upright: turn the photo".into())
        }
        Note::NoFace | Note::SubjectFramed | Note::NoSubjectToFrame => {
            beside("frame", note.to_string())
        }
        Note::NoSubject => beside(
            "background",
            "no subject was found, so the background stays: Retouch can paint one".into(),
        ),
        Note::UnsureSubject | Note::BackgroundKept => beside("background", note.to_string()),
        Note::FaintInk | Note::DarkPaperAssumed => beside("ink", note.to_string()),
        Note::PaperIsStock => {
            format!(
                "the paper's colour is not printed: use paper of that colour, or set {MARK}print-paper to yes"
            )
        }
        Note::FontTaken { .. } => beside("font", note.to_string()),
        Note::LogoEngraved => {
            format!(
                "logo{ABOUT}the logo has shading, so it is engraved as a photo: {MARK}logo-kind can have it traced"
            )
        }
        _ => note.message(MARK),
    }
}

/// The words of an error.
pub(crate) fn of_error(error: &JobError) -> String {
    match error {
        JobError::Output(error) => error.message(MARK),
        JobError::Cut(error) => error.message(MARK),
        JobError::Setting(SettingError::Invalid { .. }) | JobError::Option(_) => {
            format!("{MARK}{error}")
        }
        JobError::Unreadable { name, cause } => {
            format!("{name}: {}", without_detail(&cause.to_string()))
        }
        _ => error.to_string(),
    }
}

/// Why a file cannot be read, without a decoder's own words for the damage.
fn without_detail(cause: &str) -> &str {
    const DAMAGED: &str = "damaged or cut short";
    cause.find(DAMAGED).map_or(cause, |start| &cause[..start + DAMAGED.len()])
}
