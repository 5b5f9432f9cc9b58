//! Running a model on a patch of the photo.

use std::sync::Arc;

use engrave_analysis::{Affine, Patch, Plane, Point};
use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

/// The models are part of the crate, and its tests run each of them.
const BUILT_IN: &str = "a built-in model loads, and runs on any patch";

/// A model that takes one square RGB picture.
pub(crate) struct Network {
    model: Model,
    /// The side of that picture.
    pub(crate) side: usize,
}

impl Network {
    pub(crate) fn load(onnx: &[u8], side: usize) -> Self {
        // Only these operators are linked in.
        let operators = op_registry!(
            Abs,
            Add,
            Cast,
            Concat,
            Conv,
            ConvTranspose,
            Div,
            Gather,
            GlobalAveragePool,
            GridSample,
            HardSwish,
            Identity,
            LessOrEqual,
            MatMul,
            MaxPool,
            Mul,
            PRelu,
            Pad,
            ReduceMax,
            ReduceMin,
            ReduceSumSquare,
            Relu,
            Reshape,
            Resize,
            Sigmoid,
            Slice,
            Sqrt,
            Sub,
            Transpose,
            Where
        );
        Self { model: ModelOptions::with_ops(operators).load(onnx.to_vec()).expect(BUILT_IN), side }
    }

    /// The patch of a square of the photo that is `size` pixels wide, with its rows along the unit vector `right`.
    pub(crate) fn square(&self, centre: Point, size: f32, right: Point) -> Patch {
        let (x, y) = (right * size, -right.left() * size);
        self.patch(Affine { x, y, origin: centre - (x + y) * 0.5 })
    }

    /// The patch whose sides and corner in the photo are those of `sides`.
    pub(crate) fn patch(&self, sides: Affine) -> Patch {
        Patch { to_photo: Affine::scale(1.0 / self.side as f32).then(sides), size: [self.side; 2] }
    }

    /// Every output for a picture's red, green and blue, each as a flat list.
    pub(crate) fn run(
        &self,
        [red, green, blue]: &[Plane; 3],
        threads: &Arc<ThreadPool>,
    ) -> Vec<Vec<f32>> {
        let pixels = red.values().iter().zip(green.values()).zip(blue.values());
        let interleaved: Vec<f32> =
            pixels.flat_map(|((&red, &green), &blue)| [red, green, blue]).collect();
        let input = Value::from_shape([1, self.side, self.side, 3], interleaved).expect(BUILT_IN);
        let options = RunOptions::default().with_thread_pool(Some(Arc::clone(threads)));
        let outputs = self.model.run(
            vec![(self.model.input_ids()[0], input.into())],
            self.model.output_ids(),
            Some(options),
        );
        outputs
            .expect(BUILT_IN)
            .into_iter()
            .map(|output| output.into_tensor().expect(BUILT_IN).into_data())
            .collect()
    }
}
