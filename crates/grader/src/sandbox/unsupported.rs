//! A system on which files cannot be confined.

pub fn abi() -> Option<u8> {
    None
}

#[cfg(unix)]
pub fn confine(_: &super::Policy, _: &std::path::Path) -> anyhow::Result<()> {
    Err(super::Unsupported.into())
}

#[cfg(unix)]
pub fn prepare(_: &super::Policy) -> std::io::Result<()> {
    Ok(())
}
