pub struct Suite;
impl Suite {
    pub fn new(_: Vec<super::surefire::Fork>) -> Self {
        Suite
    }
}
impl crate::toolchain::switch::WarmSuite for Suite {}
