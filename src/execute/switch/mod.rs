pub(super) fn judge(
    _: &super::Session,
    _: &super::Baseline,
    _: &[crate::mutant::Mutant],
    w: Vec<usize>,
) -> crate::error::Result<Vec<usize>> {
    Ok(w)
}
