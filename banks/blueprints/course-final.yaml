title: Machine learning final exam
instructions: |
  Answer every question, in any order. Use paper and a calculator, but no notes.

  In section E, type a few sentences. After you hand in, you mark them against a rubric.
minutes: 90
marking: plain
sections:
  - title: A. True or false
    count: 12
    type: true_false
  - title: B. Multiple choice
    count: 6
    type: choice
  - title: C. Calculations
    count: 8
    type: numeric
  - title: D. Find the bug
    count: 4
    type: code_bug
  - title: E. Written answers
    count: 2
    type: open
