//! What other code can see of a compiled class, and what a change to it can reach.

use std::collections::BTreeSet;

use cafebabe::attributes::{AttributeData, AttributeInfo};
use cafebabe::{FieldAccessFlags, MethodAccessFlags, ParseOptions};

#[derive(Default)]
pub struct Outline {
    /// With slashes.
    pub name: String,
    /// The name of its source file, without folders.
    pub source: String,
    pub parents: Vec<String>,
    /// It has a static field that one test could leave changed for another.
    pub has_state: bool,
    /// It is inside a method, so no other file can name it.
    is_local: bool,
    header: String,
    /// Each member's name, all that a caller depends on, and whether it is a constant.
    members: BTreeSet<(String, String, bool)>,
}

/// How two outlines of a class differ.
#[derive(Default)]
pub struct Difference {
    /// Any code that knows the class may be affected.
    pub is_general: bool,
    pub members: BTreeSet<String>,
    /// Names that other classes use without a trace in their class files.
    pub inlined: BTreeSet<String>,
}

fn visible(attributes: &[AttributeInfo<'_>]) -> String {
    let is_visible = |data: &&AttributeData<'_>| {
        use AttributeData::{AnnotationDefault, ConstantValue, Exceptions, PermittedSubclasses, Signature};
        matches!(data, AnnotationDefault(_) | ConstantValue(_) | Exceptions(_) | PermittedSubclasses(_) | Signature(_))
    };
    format!("{:?}", attributes.iter().map(|attribute| &attribute.data).filter(is_visible).collect::<Vec<_>>())
}

impl Outline {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let class = cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false)).ok()?;
        let name = class.this_class.to_string();
        let top_level = name.rsplit('/').next()?.split('$').next()?;
        let mut outline = Self {
            source: format!("{top_level}.java"),
            parents: class.super_class.iter().chain(&class.interfaces).map(|parent| parent.to_string()).collect(),
            header: format!("{:?} {}", class.access_flags, visible(&class.attributes)),
            ..Self::default()
        };
        for attribute in &class.attributes {
            match &attribute.data {
                AttributeData::SourceFile(file) => outline.source = file.to_string(),
                AttributeData::EnclosingMethod { .. } => outline.is_local = true,
                AttributeData::InnerClasses(all) => {
                    outline.header.extend(
                        all.iter()
                            .filter(|inner| inner.inner_class_info == name)
                            .map(|own| format!("{:?}", own.access_flags)),
                    );
                }
                _ => {}
            }
        }
        for field in class.fields.iter().filter(|field| !field.access_flags.contains(FieldAccessFlags::SYNTHETIC)) {
            let (flags, descriptor) = (field.access_flags, field.descriptor.to_string());
            let is_constant = field.attributes.iter().any(|one| matches!(one.data, AttributeData::ConstantValue(_)));
            let is_value =
                descriptor.len() == 1 || descriptor == "Ljava/lang/String;" || flags.contains(FieldAccessFlags::ENUM);
            outline.has_state |=
                flags.contains(FieldAccessFlags::STATIC) && !(flags.contains(FieldAccessFlags::FINAL) && is_value);
            let is_inlined = is_constant || flags.contains(FieldAccessFlags::ENUM);
            outline.members.insert((
                field.name.to_string(),
                format!("{flags:?} {descriptor} {}", visible(&field.attributes)),
                is_inlined,
            ));
        }
        for method in class
            .methods
            .iter()
            .filter(|method| !method.access_flags.contains(MethodAccessFlags::SYNTHETIC) && method.name != "<clinit>")
        {
            // An abstract method more or less decides whether a lambda can implement the interface.
            outline.header.extend(method.access_flags.contains(MethodAccessFlags::ABSTRACT).then_some(&*method.name));
            let seen = format!("{:?} {} {}", method.access_flags, method.descriptor, visible(&method.attributes));
            outline.members.insert((method.name.to_string(), seen, false));
        }
        Some(Self { name, ..outline })
    }

    pub fn simple_name(&self) -> &str {
        self.name.rsplit(['/', '$']).next().unwrap_or(&self.name)
    }

    /// `None` if no other file can tell. A class that is missing on one side has the default outline there.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        let mut difference = Difference {
            is_general: (&self.header, &self.parents) != (&other.header, &other.parents),
            ..Difference::default()
        };
        for (name, _, is_inlined) in self.members.symmetric_difference(&other.members) {
            difference.members.insert(name.clone());
            difference.inlined.extend(is_inlined.then(|| name.clone()));
        }
        if self.name != other.name {
            difference.inlined.extend(
                [self, other].map(|side| side.simple_name().to_string()).into_iter().filter(|name| !name.is_empty()),
            );
        }
        Some(difference)
            .filter(|found| !self.is_local && !other.is_local && (found.is_general || !found.members.is_empty()))
    }
}
