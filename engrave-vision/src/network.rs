//! Running a model on a patch of the photo.

use std::sync::{Arc, OnceLock};

use engrave_analysis::{Affine, Patch, Plane, Point};
use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

/// The most faces or closer views that a model is run on side by side. It bounds the memory that a crowd needs.
pub(crate) const RUNS_AT_ONCE: usize = 4;

/// The models are part of the crate, and its tests run each of them.
const BUILT_IN: &str = "a built-in model loads, and runs on any patch";

/// A [`Network`] that is loaded when it is first needed.
pub(crate) struct LazyNetwork {
    onnx: &'static [u8],
    side: usize,
    loaded: OnceLock<Network>,
}

impl LazyNetwork {
    /// `side` is that of the model's square picture, in pixels.
    pub(crate) const fn new(onnx: &'static [u8], side: usize) -> Self {
        Self { onnx, side, loaded: OnceLock::new() }
    }

    pub(crate) fn get(&self) -> &Network {
        self.loaded.get().unwrap_or_else(|| {
            // No lock is held while it loads: a rayon thread that waits for rten takes on other jobs,
            // and one of them might ask for this network.
            let network = Network::load(self.onnx, self.side);
            self.loaded.get_or_init(|| network)
        })
    }
}

/// A model that takes one square RGB picture.
pub(crate) struct Network {
    model: Model,
    /// The side of the picture, in pixels.
    pub(crate) side: usize,
}

impl Network {
    fn load(onnx: &[u8], side: usize) -> Self {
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
    pub(crate) fn run(&self, [red, green, blue]: &[Plane; 3]) -> Vec<Vec<f32>> {
        let pixels = red.values().iter().zip(green.values()).zip(blue.values());
        let interleaved: Vec<f32> =
            pixels.flat_map(|((&red, &green), &blue)| [red, green, blue]).collect();
        let input = Value::from_shape([1, self.side, self.side, 3], interleaved).expect(BUILT_IN);
        // The models are so small that threads would mostly wait for one another within a run.
        // So each run has one thread of its own, and several runs go side by side.
        let thread = Arc::new(ThreadPool::with_num_threads(1));
        let options = RunOptions::default().with_thread_pool(Some(thread));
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
