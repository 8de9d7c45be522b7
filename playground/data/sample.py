"""A small file to download and copy the layout of. The students are generated, not real."""

SAMPLE_CSV = """\
student,hours studied,hours slept,tutored,result
S01,8.5,7,No,Pass
S02,5,7,Yes,Pass
S03,9,7,No,Pass
S04,1,9,Yes,Fail
S05,5.5,6.5,No,Pass
S06,3.5,6,No,Fail
S07,7.5,7,No,Pass
S08,2,7.5,Yes,Fail
S09,8,9,Yes,Pass
S10,5,7.5,Yes,Pass
S11,8,6,No,Pass
S12,4.5,8.5,Yes,Pass
S13,4,7,No,Fail
S14,7,7.5,No,Pass
S15,9,7,No,Pass
S16,3.5,6,Yes,Fail
S17,8.5,8,Yes,Pass
S18,8.5,8,No,Pass
S19,2,6,Yes,Pass
S20,5.5,7,Yes,Pass
S21,6.5,6.5,No,Pass
S22,8.5,5.5,No,Pass
S23,6,6,Yes,Fail
S24,1.5,9,Yes,Fail
"""
