//! The layers of an editable PDF, which are optional content groups.

use pdf_writer::writers::{Catalog, Resources};
use pdf_writer::{Content, Name, Pdf, Ref, TextStr};

/// An ink, a guide, or a group within an ink.
#[derive(Debug)]
struct OptionalGroup {
    id: Ref,
    name: String,
    /// The ink's layer, if this is a group within one.
    parent: Option<Ref>,
}

/// The layers of a document. Pages share a layer that has the same name, so one switch hides it on all of them.
#[derive(Debug, Default)]
pub(super) struct Layers(Vec<OptionalGroup>);

/// A layer's name among a page's resources.
fn key(id: Ref) -> String {
    format!("Layer{}", id.get())
}

impl Layers {
    /// Starts the content of a layer, and returns its object. A new layer takes the `next` one. End the content with
    /// `end_marked_content`.
    pub(super) fn begin(
        &mut self,
        name: &str,
        parent: Option<Ref>,
        next: &mut Ref,
        content: &mut Content,
    ) -> Ref {
        let known = self.0.iter().find(|layer| layer.parent == parent && layer.name == name);
        let id = known.map(|layer| layer.id).unwrap_or_else(|| {
            let id = next.bump();
            self.0.push(OptionalGroup { id, name: name.into(), parent });
            id
        });
        content
            .begin_marked_content_with_properties(Name(b"OC"))
            .properties_named(Name(key(id).as_bytes()));
        id
    }

    /// Lists the layers so far among the resources of a page or a form.
    pub(super) fn write_resources(&self, resources: &mut Resources<'_>) {
        if !self.0.is_empty() {
            let mut properties = resources.insert(Name(b"Properties")).dict();
            for layer in &self.0 {
                properties.pair(Name(key(layer.id).as_bytes()), layer.id);
            }
        }
    }

    /// Lists the layers in the catalog, with each ink's groups under it.
    pub(super) fn write_catalog(&self, catalog: &mut Catalog<'_>) {
        if self.0.is_empty() {
            return;
        }
        let mut properties = catalog.insert(Name(b"OCProperties")).dict();
        properties.insert(Name(b"OCGs")).array().items(self.0.iter().map(|layer| layer.id));
        let mut configuration = properties.insert(Name(b"D")).dict();
        configuration.pair(Name(b"Name"), TextStr("Layers"));
        let mut order = configuration.insert(Name(b"Order")).array();
        for id in self.children(None) {
            order.item(id);
            if self.children(Some(id)).next().is_some() {
                order.push().array().items(self.children(Some(id)));
            }
        }
    }

    /// Writes the object of each layer.
    pub(super) fn write_objects(&self, pdf: &mut Pdf) {
        for layer in &self.0 {
            pdf.indirect(layer.id)
                .dict()
                .pair(Name(b"Type"), Name(b"OCG"))
                .pair(Name(b"Name"), TextStr(&layer.name));
        }
    }

    fn children(&self, parent: Option<Ref>) -> impl Iterator<Item = Ref> {
        self.0.iter().filter(move |layer| layer.parent == parent).map(|layer| layer.id)
    }
}
