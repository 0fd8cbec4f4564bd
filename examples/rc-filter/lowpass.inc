* One RC section.
.subckt lowpass in out resistance=1k capacitance=1n
R1 in out {resistance}
C1 out 0 {capacitance}
.ends
