pub trait Dialect: Sync {}
pub trait WarmSuite: Send + Sync {}
