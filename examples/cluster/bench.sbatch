#!/bin/sh
# Runs one shard of a benchmark in each task of a Slurm job array:
#
#     sbatch --array=1-8 bench.sbatch FOLDER [arguments for nonet bench]
#
# Any array will do, such as 0-14:2 or 1,5,6: there are as many shards as tasks.
# FOLDER must be shared by the nodes. Submit the same line again to finish interrupted shards.
# --cpus-per-task sets the threads. Set NONET if nonet is not on the PATH.
# It has been run under Slurm 22.05 on a single node, with a requeued task, and not on several.
#
#SBATCH --job-name=nonet-bench
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --requeue
# A requeued task would otherwise replace the log that says why it stopped.
#SBATCH --open-mode=append
# Other jobs on the node would share its caches and memory, and slow the timings.
#SBATCH --exclusive
set -eu

folder=${1:?name a folder for the shards, then give the arguments for nonet bench}
shift

task=$SLURM_ARRAY_TASK_ID
shards=$SLURM_ARRAY_TASK_COUNT
first=$SLURM_ARRAY_TASK_MIN
last=${SLURM_ARRAY_TASK_MAX:-$((first + shards - 1))}

# If the task numbers are evenly spaced, this is the task's place among them, counting from 1.
shard=$((last > first ? (task - first) * (shards - 1) / (last - first) + 1 : 1))

# Slurm does not tell a task the other numbers, so with a list two tasks can arrive at one shard.
# Each therefore claims its shard by making a link, which only one can do, or else tries the next.
# A requeued task finds its own link again.
claims=$folder/.claims/job-${SLURM_ARRAY_JOB_ID:-0}
mkdir -p "$claims"
tried=0
until ln -s "task-$task" "$claims/$shard" 2>/dev/null ||
    [ "$(readlink "$claims/$shard")" = "task-$task" ]; do
    shard=$((shard % shards + 1))
    tried=$((tried + 1))
    if [ "$tried" -ge "$shards" ]; then
        echo "task $task could not claim a shard: can it make symbolic links in $claims?" >&2
        exit 2
    fi
done

exec "${NONET:-nonet}" bench "$@" --threads "$SLURM_CPUS_PER_TASK" \
    --shard "$shard/$shards" --out "$folder/shard-$shard" --resume
