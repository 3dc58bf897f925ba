//! Every message between the ranks. All ranks must make each of these calls, in the same order.

use anyhow::{Result, anyhow, bail};
use lifebits::world::Border;
use lifebits_cli::console::describe;
use mpi::collective::SystemOperation;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Root, Source};

/// The most words in one message, since MPI counts in 32 bits.
pub const LONGEST_MESSAGE: usize = i32::MAX as usize;

/// The processes of a job. Rank `i` holds strip `i`.
pub struct Ranks(pub SimpleCommunicator);

impl Ranks {
    /// This process's rank.
    pub fn index(&self) -> usize {
        self.0.rank() as usize
    }

    pub fn count(&self) -> usize {
        self.0.size() as usize
    }

    pub fn is_leader(&self) -> bool {
        self.index() == 0
    }

    /// Fails if the launcher has started other processes than MPI has joined. Each of those would
    /// run the whole job alone, and all would write the same files.
    pub fn check_launch(&self) -> Result<()> {
        // `mpirun` comes first, since under Slurm it starts its own helpers with `srun`.
        let names = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"];
        let stated = |name| Some((name, std::env::var(name).ok()?.parse::<usize>().ok()?));
        match names.into_iter().find_map(stated) {
            Some((name, tasks)) if tasks != self.count() => bail!(
                "the launcher started {tasks} tasks ({name}), but this MPI job has {}; use `srun \
                 --mpi=pmix`, or the `mpirun` of the MPI that lifebits-mpi was built with",
                self.count()
            ),
            _ => Ok(()),
        }
    }

    /// Ends every rank at once, with the status of a panic. One rank may call this alone.
    pub fn abort(&self) -> ! {
        self.0.abort(101)
    }

    /// Sends a strip's outer rows to its neighbours, and fills its halos with theirs.
    pub fn exchange(&self, [top, bottom]: [Border; 2]) {
        // On a torus of two strips both neighbours are one rank, so tags tell the messages apart.
        const UPWARD: i32 = 0;
        const DOWNWARD: i32 = 1;
        // At a dead edge, the message that goes round is empty.
        let (rank, size) = (self.0.rank(), self.0.size());
        let above = self.0.process_at_rank((rank + size - 1) % size);
        let below = self.0.process_at_rank((rank + 1) % size);
        mpi::request::scope(|scope| {
            let requests = [
                above.immediate_receive_into_with_tag(scope, top.halo, DOWNWARD),
                below.immediate_receive_into_with_tag(scope, bottom.halo, UPWARD),
                above.immediate_send_with_tag(scope, top.own, UPWARD),
                below.immediate_send_with_tag(scope, bottom.own, DOWNWARD),
            ];
            requests.into_iter().for_each(|request| request.wait_without_status());
        });
    }

    /// The numbers that rank 0 gives.
    pub fn numbers_of_leader<const N: usize>(&self, mut numbers: [u64; N]) -> [u64; N] {
        self.0.process_at_rank(0).broadcast_into(&mut numbers[..]);
        numbers
    }

    /// The bytes that the rank `sender` gives.
    pub fn bytes_of(&self, sender: usize, bytes: &[u8]) -> Vec<u8> {
        let (sender, mut length) = (self.0.process_at_rank(sender as i32), bytes.len() as u64);
        sender.broadcast_into(&mut length);
        let mut bytes = bytes.to_vec();
        bytes.resize(length as usize, 0);
        sender.broadcast_into(&mut bytes[..]);
        bytes
    }

    pub fn sum(&self, number: u64) -> u64 {
        self.combine([number], SystemOperation::sum())[0]
    }

    /// In each place, the least number that any rank gives.
    pub fn least<const N: usize>(&self, numbers: [i64; N]) -> [i64; N] {
        self.combine(numbers, SystemOperation::min())
    }

    fn combine<T, const N: usize>(&self, own: [T; N], operation: SystemOperation) -> [T; N]
    where
        T: mpi::traits::Equivalence + Copy,
    {
        let mut combined = own;
        self.0.all_reduce_into(&own[..], &mut combined[..], operation);
        combined
    }

    /// Fails on every rank if it has failed on any, with the message of the first of those. Each
    /// step that can fail ends here, so that no rank waits for one that has given up.
    pub fn agree<T>(&self, outcome: Result<T>) -> Result<T> {
        let [first] = self.least([if outcome.is_ok() { i64::MAX } else { self.0.rank().into() }]);
        if first == i64::MAX {
            return outcome;
        }
        let own = outcome.as_ref().err().map_or(String::new(), describe);
        let message = self.bytes_of(first as usize, own.as_bytes());
        match outcome {
            // This keeps the error's type, which decides the exit status.
            Err(error) if first == 0 => Err(error),
            _ => Err(anyhow!("rank {first}: {}", String::from_utf8_lossy(&message))),
        }
    }
}
