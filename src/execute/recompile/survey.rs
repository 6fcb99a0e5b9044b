//! Which class files each test class reads, as the kernel saw it. That covers subprocesses and other class loaders.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::Bench;
use crate::error::Result;
use crate::process::Reads;
use crate::toolchain::switch::{ProbedTest, Product, Products, TestClass, WarmSuite};

pub struct Survey {
    pub tests: Vec<ProbedTest>,
    /// Whether each test passes alone with no mutant.
    pub stands_alone: Vec<OnceLock<bool>>,
    /// In the build's order.
    pub classes: Vec<(TestClass, Footprint)>,
    products: Vec<Product>,
    /// What the whole suite reads.
    read: HashSet<usize>,
}

/// What a test class did when it ran alone.
#[derive(Default)]
pub struct Footprint {
    /// Products.
    read: HashSet<usize>,
    /// It wrote files or changed the JVM's settings, or it needs a class that did.
    is_entangled: bool,
}

impl Survey {
    /// `None` if the suite does not pass as it did in the build.
    pub fn take(bench: &mut Bench<'_>, suite: &dyn WarmSuite, products: &dyn Products) -> Result<Option<Self>> {
        let products = products.list();
        let files: Vec<PathBuf> = products.iter().map(|product| bench.workspace.root.join(&product.path)).collect();
        let opened = |reads: Reads| {
            let unopened = reads.unopened();
            (0..files.len()).filter(|file| !unopened.contains(&files[*file])).collect::<HashSet<usize>>()
        };
        bench.reset()?;
        let reads = Reads::watch(files.iter().cloned());
        let Ok(tests) = bench.runner.probe(bench.workspace, &bench.control)? else { return Ok(None) };
        let classes = suite.test_classes().into_iter().map(|class| (class, Footprint::default())).collect();
        let mut survey =
            Self { stands_alone: vec![OnceLock::new(); tests.len()], tests, classes, products, read: opened(reads) };
        for class in 0..survey.classes.len() {
            bench.reset()?;
            let reads = Reads::watch(files.iter().cloned());
            let Ok((failure, has_leaked)) = bench.run(&survey, &[class])? else { return Ok(None) };
            let read = if failure.is_some() { survey.read.clone() } else { opened(reads) };
            survey.classes[class].1 =
                Footprint { read, is_entangled: failure.is_some() || has_leaked || bench.snapshot.is_touched() };
        }
        bench.reset()?;
        Ok(Some(survey))
    }

    /// The test classes that read one of the changed files, and those that share state with them, in order.
    pub fn classes_for(&self, changed: &[PathBuf]) -> Vec<usize> {
        let changed: HashSet<usize> =
            (0..self.products.len()).filter(|one| changed.contains(&self.products[*one].path)).collect();
        let footprint = |class: &usize| &self.classes[*class].1;
        let all = 0..self.classes.len();
        let reading: Vec<usize> = all.clone().filter(|class| !footprint(class).read.is_disjoint(&changed)).collect();
        if reading.is_empty() && self.read.is_disjoint(&changed) {
            return reading;
        } else if reading.is_empty() || reading.iter().any(|class| footprint(class).is_entangled) {
            return all.collect();
        }
        let read = reading.iter().flat_map(|class| &footprint(class).read);
        let shared: HashSet<usize> = read.copied().filter(|product| self.products[*product].has_state).collect();
        all.filter(|class| {
            reading.contains(class) || footprint(class).is_entangled || !footprint(class).read.is_disjoint(&shared)
        })
        .collect()
    }
}
