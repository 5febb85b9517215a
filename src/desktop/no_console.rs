//! A Windows program that was started by a click has no console to give an error in.

/// Shows the words in a box, if that is so.
pub(crate) fn tell_if_no_console(_words: &str) {
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Error").set_description(_words).show();
    }
}
