//! Shares a list of texts out among the cores.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use super::files::Error;
use super::network::Workspace;

/// Texts that share one matrix product: enough to fill the kernels, few enough to stay in cache.
const BATCH: usize = 4;
const MAX_WORKERS: usize = 8;

/// `width` numbers for each input, end to end. `compute` fills the zeroed place of a batch.
pub fn run<T: Sync>(
    inputs: &[T],
    width: usize,
    cancelled: &(dyn Fn() -> bool + Sync),
    compute: impl Fn(&[T], &mut Workspace, &mut [f32]) -> Result<(), Error> + Sync,
) -> Result<Vec<f32>, Error> {
    let mut outputs = vec![0.0; inputs.len() * width];
    let batches = inputs.chunks(BATCH).zip(outputs.chunks_mut(BATCH * width));
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let workers = cores.min(MAX_WORKERS).min(batches.len());
    let queue = Mutex::new(batches);
    let work = || {
        let mut workspace = Workspace::default();
        while let Some((inputs, outputs)) = queue.lock().ok().and_then(|mut q| q.next()) {
            if cancelled() {
                return Err(Error::Cancelled);
            }
            compute(inputs, &mut workspace, outputs)?;
        }
        Ok(())
    };
    // The kernels split each product over the pool they run in, which costs more than it gains
    // at this size. A pool of one keeps them whole, and a question never queues behind a document.
    let alone = || rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(work);
    thread::scope(|scope| {
        let running: Vec<_> = (0..workers).map(|_| scope.spawn(alone)).collect();
        running.into_iter().try_for_each(|worker| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })?;
    Ok(outputs)
}
