# Outlives the launcher just long enough to kill what it left running.
#
# Each line of its input lists the process groups that are alive. The input ends when the launcher
# does, by SIGKILL too. Its argument is a scratch folder to remove.

trap '' INT TERM
groups=
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
command -p rm -rf -- "$1"
