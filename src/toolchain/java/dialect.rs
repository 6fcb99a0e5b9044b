pub struct JavaDialect;
impl crate::toolchain::switch::Dialect for JavaDialect {}
