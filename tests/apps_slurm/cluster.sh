#!/bin/bash
# cluster.sh FOLDER [SETTING...]
#
# Runs a Slurm cluster of two nodes, n1 and n2, with two CPUs each, until it is killed or its parent ends.
# Each SETTING is a further line of slurm.conf. It must run as root.
#
# The cluster has its own network, with loopback alone, and its own process ids, so the kernel ends
# all of it with this script. FOLDER/node-local is a separate file system that only the nodes see.
#
# Once FOLDER/ready exists, programs use the cluster by entering the network namespace
# /proc/<the id in that file>/ns/net, with SLURM_CONF=FOLDER/slurm.conf.
set -euo pipefail

folder=$1
shift

if [[ -z ${CLUSTER_OWNER:-} ]]; then
    CLUSTER_OWNER=$$ exec setpriv --pdeathsig KILL \
        unshare --net --pid --mount-proc --kill-child bash "$0" "$folder" "$@"
fi

ip link set lo up
# Name lookup fails while 127.0.0.1 is the only address.
ip address add 127.0.0.2/8 dev lo

cd "$folder"
mkdir state n1 n2 node-local
mount -t tmpfs tmpfs node-local

export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<TEXT
ClusterName=tenon
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/%n
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/%n.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/%n.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
ReturnToService=2
NodeName=n1 NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17001 CPUs=2 RealMemory=1000
NodeName=n2 NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17002 CPUs=2 RealMemory=1000
PartitionName=main Nodes=n1,n2 Default=YES State=UP
PartitionName=second Nodes=n2 MaxTime=10 State=UP
$(printf '%s\n' "$@")
TEXT

(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munge.pid" --log-file="$folder/munge.log" --seed-file="$folder/munge.seed"
slurmctld
slurmd -N n1
slurmd -N n2

for _ in {1..300}; do
    if [[ $(sinfo --noheader --partition=main --states=idle --format=%D) == 2 ]]; then
        echo "$CLUSTER_OWNER" >ready.tmp
        mv ready.tmp ready
        # As the first process of its namespace, this shell reaps every orphan while it waits.
        sleep infinity
    fi
    sleep 0.1
done

tail ./*.log >&2
exit 1
