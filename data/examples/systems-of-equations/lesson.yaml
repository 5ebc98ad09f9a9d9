title: Systems of equations
worksheet: worksheet.md
key: key.md
test: test.csv
grade: 8
objective: Write a pair of linear equations for a situation, and solve a pair by substitution or elimination.
not_yet_taught:
  - matrices
  - determinants
  - Cramer's rule
skills:
  setting up: Turn a story with two unknowns into two linear equations.
  solving: Solve two linear equations in two unknowns by substitution or elimination.
personas:
  - name: novice
    weight: 3
    levels: {setting up: 1, solving: 1}
    description: Can solve one equation in one unknown, but guesses and checks when there are two.
  - name: procedural
    weight: 5
    levels: {setting up: 2, solving: 3}
    description: Follows a method once the equations are given, drops minus signs, and often skips word problems.
  - name: confident
    weight: 2
    levels: {setting up: 4, solving: 4}
    description: Names the unknowns and picks a method without help, but seldom checks the answer.
