//! PDF files, at the picture's true size.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use engrave_core::Colour;
use engrave_drawing::Drawing;
use engrave_plot::{CurveGroup, Guide};
use engrave_ribbon::{Affine, Ink, Point, Rect};
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Filter, Finish, Name, Pdf, Ref, TextStr};

use super::pdf_content::Streams;
use super::pdf_inks::Paint;
use super::pdf_layers::Layers;
use super::pdf_words::BlankFonts;
use super::{Export, PdfForm, PlacedForm, PlotReport, pdf_x};
use crate::layout::CROP_MARKS;
use crate::{Target, WriteError};

const POINTS_PER_PIXEL: f32 = 72.0 / 96.0;
/// The longest side of a page that Acrobat opens, in the page's own units.
const LONGEST_SIDE: f32 = 14_400.0;
/// The objects that every document has.
const CATALOG: Ref = Ref::new(1);
const PAGES: Ref = Ref::new(2);
const INFO: Ref = Ref::new(3);

/// A PDF of any number of pages. Marks that several pages share can stand in it once, as a form.
#[derive(Debug)]
pub struct PdfDocument<'a> {
    target: &'a Target,
    pdf: Pdf,
    next: Ref,
    pages: Vec<Ref>,
    title: Option<String>,
    forms: Vec<StoredForm>,
    fonts: BlankFonts,
    layers: Layers,
    /// The transparency groups of the page that is being written.
    ink_groups: Vec<Ref>,
}

/// A form that the document holds.
#[derive(Debug)]
struct StoredForm {
    form: Arc<PdfForm>,
    /// The object of each ink.
    objects: BTreeMap<Ink, Ref>,
}

pub(super) fn write(export: &Export<'_>, out: &mut dyn Write) -> Result<(), WriteError> {
    let mut document = PdfDocument::new(export.target);
    document.page(export, &[])?;
    document.finish(out)
}

fn form_name(id: Ref) -> String {
    format!("Form{}", id.get())
}

impl<'a> PdfDocument<'a> {
    /// No pages yet.
    pub fn new(target: &'a Target) -> Self {
        Self {
            target,
            pdf: Pdf::new(),
            next: INFO.next(),
            pages: Vec::new(),
            title: None,
            forms: Vec::new(),
            fonts: BlankFonts::default(),
            layers: Layers::default(),
            ink_groups: Vec::new(),
        }
    }

    fn stored(&self, form: &Arc<PdfForm>) -> Option<&StoredForm> {
        self.forms.iter().find(|stored| Arc::ptr_eq(&stored.form, form))
    }

    /// Stores a form, unless it is there already.
    fn store(&mut self, form: &Arc<PdfForm>) {
        if self.stored(form).is_some() {
            return;
        }
        let Point { x, y } = form.size / form.grid;
        let mut objects = BTreeMap::new();
        for (&ink, stream) in &form.inks {
            let id = self.next.bump();
            let mut object = self.pdf.form_xobject(id, stream);
            object.bbox(pdf_writer::Rect::new(0.0, 0.0, x, y)).filter(Filter::FlateDecode);
            object.resources();
            objects.insert(ink, id);
        }
        self.forms.push(StoredForm { form: form.clone(), objects });
    }

    /// Adds a page, with some forms under its drawing. For a pen, it returns what the plot will cost.
    ///
    /// Each page has its own `target`, since one may have been [fitted](Target::fit) to a time.
    pub fn add_page(
        &mut self,
        target: &Target,
        drawing: &Drawing,
        forms: &[PlacedForm],
    ) -> Result<Option<PlotReport>, WriteError> {
        let export = Export::new(drawing, target, &|_| {})?;
        self.page(&export, forms)?;
        Ok(export.report())
    }

    /// Writes the file. Its title is that of its first page.
    pub fn finish(mut self, out: &mut dyn Write) -> Result<(), WriteError> {
        let press = self.target.press;
        let mut catalog = self.pdf.catalog(CATALOG);
        self.layers.write_catalog(catalog.pages(PAGES));
        press.inspect(|&condition| pdf_x::write_catalog(&mut catalog, condition));
        catalog.finish();
        self.layers.write_objects(&mut self.pdf);
        self.fonts.write_objects(&mut self.pdf, &mut self.next);
        self.pdf.pages(PAGES).count(self.pages.len() as i32).kids(self.pages);
        let title = self.title.as_deref();
        if press.is_some() {
            let title =
                title.filter(|title| !title.trim().is_empty()).unwrap_or(pdf_x::USUAL_TITLE);
            pdf_x::write_info(self.pdf.document_info(INFO).title(TextStr(title)));
            pdf_x::identify(&mut self.pdf);
        } else if let Some(title) = title {
            self.pdf.document_info(INFO).title(TextStr(title));
        }
        Ok(out.write_all(&self.pdf.finish())?)
    }

    fn page(&mut self, export: &Export<'_>, forms: &[PlacedForm]) -> Result<(), WriteError> {
        forms.iter().for_each(|placed| self.store(&placed.form));
        let is_for_press = self.target.press.is_some();
        let page = export.page();
        let inks = &export.drawing.inks;
        let media = page.media();
        let has_paper = page.paper[3] > 0;
        let mut paints = Paint::of_inks(inks, has_paper);
        paints.extend(page.guides.iter().enumerate().map(|(number, guide)| {
            Paint::spot(
                format!("Guide{number}"),
                if guide.name == CROP_MARKS { "All" } else { guide.name },
                Colour(guide.colour),
            )
        }));
        let points_per_unit =
            (media.size().x.max(media.size().y) * POINTS_PER_PIXEL / LONGEST_SIDE).ceil();
        let scale = POINTS_PER_PIXEL / points_per_unit;
        let on_page = |Rect { min, max }| {
            let [left, right] = [min.x, max.x]
                .map(|x| ((x - export.boxes.media.min.x) * scale * 1e3).round() / 1e3);
            let [top, bottom] = [min.y, max.y]
                .map(|y| ((export.boxes.media.max.y - y) * scale * 1e3).round() / 1e3);
            pdf_writer::Rect::new(left, bottom, right, top)
        };
        let mut streams = Streams::for_page(page.grid);

        let suited = |paint: Paint| if is_for_press { paint.for_press() } else { paint };
        let paints: Vec<Paint> = paints.into_iter().map(suited).collect();
        let paper = suited(Paint::paper(Colour(page.paper)));
        if has_paper {
            // The paper stops short of any crop marks.
            let is_marked = page.guides.iter().any(|guide| guide.name == CROP_MARKS);
            let unbled = if is_marked { Rect::of_size(page.size) } else { export.boxes.media };
            let covered = on_page(export.boxes.bleed.unwrap_or(unbled));
            paper.select(&mut streams.content);
            streams
                .content
                .rect(covered.x1, covered.y1, covered.x2 - covered.x1, covered.y2 - covered.y1)
                .fill_nonzero();
        }
        let step = page.grid * scale;
        streams.content.transform([
            step,
            0.0,
            0.0,
            -step,
            -media.min.x * scale,
            media.max.y * scale,
        ]);
        self.draw(export, forms, &paints, &mut streams)?;
        // A drawing program would show the words as objects, and a machine's program might trace them.
        let target = export.target;
        if target.is_printed() && !target.is_editable && !target.process.finish.mirror {
            for words in &export.drawing.words {
                self.fonts.show(words, page.grid, &mut self.next, &mut streams.content);
            }
        }

        let streams: Vec<_> =
            streams.finish().into_iter().map(|stream| (self.next.bump(), stream)).collect();
        let id = self.next.bump();
        let mut writer = self.pdf.page(id);
        writer
            .parent(PAGES)
            .media_box(on_page(export.boxes.media))
            .contents_array(streams.iter().map(|stream| stream.0));
        if is_for_press || export.boxes.bleed.is_some() {
            writer.trim_box(on_page(export.boxes.trim));
        }
        if let Some(bleed) = export.boxes.bleed {
            writer.bleed_box(on_page(bleed));
        }
        if points_per_unit > 1.0 {
            writer.user_unit(points_per_unit);
        }
        let mut resources = writer.resources();
        let mut states = resources.ext_g_states();
        paints
            .iter()
            .chain([&paper])
            .for_each(|paint| paint.write_state(states.insert(paint.key()).start(), !is_for_press));
        states.finish();
        let mut spaces = resources.color_spaces();
        paints
            .iter()
            .filter(|paint| paint.is_spot())
            .for_each(|paint| paint.write_space(spaces.insert(paint.key()).start()));
        spaces.finish();
        self.layers.write_resources(&mut resources);
        self.fonts.write_resources(&mut resources);
        let ink_groups = std::mem::take(&mut self.ink_groups);
        let objects = self.forms.iter().flat_map(|stored| stored.objects.values());
        if !(forms.is_empty() && ink_groups.is_empty()) {
            let mut names = resources.x_objects();
            for &object in objects.chain(&ink_groups) {
                names.pair(Name(form_name(object).as_bytes()), object);
            }
        }
        resources.finish();
        writer.finish();
        for (id, stream) in streams {
            self.pdf.stream(id, &stream).filter(Filter::FlateDecode);
        }
        if self.pages.is_empty() {
            self.title = page.title.map(Into::into);
        }
        self.pages.push(id);
        Ok(())
    }

    /// Adds the inks and the guides, in steps of the grid from the picture's top left.
    fn draw(
        &mut self,
        export: &Export<'_>,
        forms: &[PlacedForm],
        paints: &[Paint],
        streams: &mut Streams,
    ) -> Result<(), WriteError> {
        let grid = export.drawing.grid;
        let is_editable = export.target.is_editable;
        if is_editable {
            self.draw_curves(export, forms, paints, streams)?;
        } else if let Some(plot) = &export.plot {
            for layer in export.inks() {
                paints[layer.number - 1].select(&mut streams.content);
                streams.stroke(layer.paths, plot.nib / grid, LineCapStyle::RoundCap);
            }
        } else {
            let merged = export.merged(export.keeps_strokes())?;
            let total = merged.inks().map(|ink| merged.corners(ink)).sum::<usize>();
            let mut done = 0;
            for (ink, paint) in (0..=u8::MAX).map(Ink).zip(&paints[..export.drawing.inks.len()]) {
                if !forms.is_empty() || merged.inks().any(|own| own == ink) {
                    paint.select(&mut streams.content);
                }
                forms
                    .iter()
                    .for_each(|placed| self.draw_form(export.drawing, placed, ink, streams));
                streams.ink(&merged, ink, &|corners| {
                    export.report_progress(&(0.8..1.0), (done + corners) as f32 / total as f32);
                })?;
                done += merged.corners(ink);
            }
        }
        for guide in export.guides() {
            paints[guide.number - 1].select(&mut streams.content);
            if is_editable {
                self.layers.begin(guide.name, None, &mut self.next, &mut streams.content);
            }
            streams.stroke(guide.paths, Guide::WIDTH / grid, LineCapStyle::RoundCap);
            if is_editable {
                streams.content.end_marked_content();
            }
        }
        Ok(())
    }

    /// Adds each ink of an editable file as a layer.
    fn draw_curves(
        &mut self,
        export: &Export<'_>,
        forms: &[PlacedForm],
        paints: &[Paint],
        streams: &mut Streams,
    ) -> Result<(), WriteError> {
        let drawing = export.drawing;
        let curves = export.curves()?;
        for ink in export.written_inks() {
            let groups: Vec<_> = curves.iter().filter(|group| group.ink == ink).collect();
            if groups.is_empty() && forms.is_empty() {
                continue;
            }
            let number = usize::from(ink.0);
            let name = format!("{} {}", number + 1, drawing.inks[number].name());
            let layer = self.layers.begin(&name, None, &mut self.next, &mut streams.content);
            paints[number].select(&mut streams.content);
            forms.iter().for_each(|placed| self.draw_form(drawing, placed, ink, streams));
            if paints[number].builds_up() {
                let id = self.add_ink_group(export, &groups, layer);
                streams.content.x_object(Name(form_name(id).as_bytes()));
            } else {
                self.draw_groups(&groups, layer, streams);
            }
            streams.content.end_marked_content();
        }
        Ok(())
    }

    /// Adds some groups, each as a layer within their ink's `layer`.
    fn draw_groups(&mut self, groups: &[&CurveGroup<'_>], layer: Ref, streams: &mut Streams) {
        for group in groups {
            self.layers.begin(group.name, Some(layer), &mut self.next, &mut streams.content);
            group.paths.iter().for_each(|path| streams.path(path));
            streams.content.end_marked_content();
        }
    }

    /// Stores an ink's groups as one transparency group, so that the ink is laid once where its objects overlap.
    fn add_ink_group(
        &mut self,
        export: &Export<'_>,
        groups: &[&CurveGroup<'_>],
        layer: Ref,
    ) -> Ref {
        let grid = export.drawing.grid;
        let mut streams = Streams::for_form(grid);
        self.draw_groups(groups, layer, &mut streams);
        let stream = streams.finish().concat();
        let [min, max] = [export.boxes.media.min, export.boxes.media.max].map(|at| at / grid);
        let id = self.next.bump();
        let mut form = self.pdf.form_xobject(id, &stream);
        form.bbox(pdf_writer::Rect::new(min.x, min.y, max.x, max.y)).filter(Filter::FlateDecode);
        form.group().transparency();
        self.layers.write_resources(&mut form.resources());
        self.ink_groups.push(id);
        id
    }

    fn draw_form(&self, page: &Drawing, placed: &PlacedForm, ink: Ink, streams: &mut Streams) {
        let form = &placed.form;
        let Some(&id) = self.stored(form).and_then(|stored| stored.objects.get(&ink)) else {
            return;
        };
        let turn = if self.target.process.finish.mirror {
            Affine::mirror(page.size.x)
        } else {
            Affine::IDENTITY
        };
        let bounds =
            Rect::around([placed.corner, placed.corner + form.size].map(|at| turn.apply(at)));
        streams.content.save_state();
        if !placed.hidden.is_empty() {
            streams.line(&bounds.corners(), true);
            turn.apply_to_polygons(&placed.hidden)
                .iter()
                .for_each(|polygon| streams.line(polygon, true));
            streams.content.clip_even_odd().end_path();
        }
        let scale = form.grid / page.grid;
        let corner = bounds.min / page.grid;
        streams
            .content
            .transform([scale, 0.0, 0.0, scale, corner.x, corner.y])
            .x_object(Name(form_name(id).as_bytes()))
            .restore_state();
    }
}
