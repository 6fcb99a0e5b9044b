pub struct CDialect;
impl crate::toolchain::switch::Dialect for CDialect {}
