title: Adding and subtracting fractions
worksheet: worksheet.md
key: key.md
grade: 5
objective: Add and subtract fractions with unlike denominators by rewriting them with a common denominator.
not_yet_taught:
  - cross-multiplication
  - dividing fractions
  - negative numbers
skills:
  adding: Add two fractions with unlike denominators.
  subtracting: Subtract two fractions with unlike denominators.
personas:
  - name: novice
    weight: 3
    levels: {adding: 1, subtracting: 1}
    description: Treats the top and bottom numbers separately, and so adds or subtracts the denominators too.
  - name: developing
    weight: 5
    levels: {adding: 3, subtracting: 2}
    description: Finds a common denominator when one is a multiple of the other, but may forget to change the numerator.
  - name: confident
    weight: 2
    levels: {adding: 4, subtracting: 4}
    description: Knows the times tables and equivalent fractions well, and sometimes forgets to simplify.
items:
  - skill: adding
    question: What is 1/5 + 1/2 in simplest form?
    answer: 7/10
    solution: Use the common denominator 10. Then 1/5 + 1/2 = 2/10 + 5/10 = 7/10.
  - skill: subtracting
    question: What is 7/8 - 1/4 in simplest form?
    answer: 5/8
    solution: Use the common denominator 8. Then 7/8 - 1/4 = 7/8 - 2/8 = 5/8.
  - skill: subtracting
    question: What is 4/5 - 2/3 in simplest form?
    answer: 2/15
    solution: Use the common denominator 15. Then 4/5 - 2/3 = 12/15 - 10/15 = 2/15.
  - skill: adding
    question: What is 2/3 + 2/9 in simplest form?
    answer: 8/9
    solution: Use the common denominator 9. Then 2/3 + 2/9 = 6/9 + 2/9 = 8/9.
  - skill: adding
    question: Omar paints 1/4 of a fence and Lily paints 3/7 of it. What fraction of the fence do they paint in all?
    answer: 19/28
    solution: Use the common denominator 28. Then 1/4 + 3/7 = 7/28 + 12/28 = 19/28.
  - skill: subtracting
    question: A ribbon is 7/8 of a yard long. Kim cuts off 2/3 of a yard. How many yards are left?
    answer: 5/24
    solution: Use the common denominator 24. Then 7/8 - 2/3 = 21/24 - 16/24 = 5/24.
  - skill: subtracting
    question: What is 11/12 - 2/3 in simplest form?
    answer: 1/4
    solution: Use the common denominator 12. Then 11/12 - 2/3 = 11/12 - 8/12 = 3/12 = 1/4.
  - skill: adding
    question: What is 5/12 + 1/6 in simplest form?
    answer: 7/12
    solution: Use the common denominator 12. Then 5/12 + 1/6 = 5/12 + 2/12 = 7/12.
  - skill: adding
    question: What is 2/7 + 1/2 in simplest form?
    answer: 11/14
    solution: Use the common denominator 14. Then 2/7 + 1/2 = 4/14 + 7/14 = 11/14.
  - skill: subtracting
    question: What is 7/10 - 1/2 in simplest form?
    answer: 1/5
    solution: Use the common denominator 10. Then 7/10 - 1/2 = 7/10 - 5/10 = 2/10 = 1/5.
  - skill: subtracting
    question: Raj runs 3/5 of a mile and Eve runs 1/4 of a mile. How many miles farther does Raj run?
    answer: 7/20
    solution: Use the common denominator 20. Then 3/5 - 1/4 = 12/20 - 5/20 = 7/20.
  - skill: adding
    question: Beans fill 1/6 of a garden and corn fills 5/8 of it. What fraction of the garden do they fill together?
    answer: 19/24
    solution: Use the common denominator 24. Then 1/6 + 5/8 = 4/24 + 15/24 = 19/24.
  - skill: adding
    question: What is 3/5 + 1/15 in simplest form?
    answer: 2/3
    solution: Use the common denominator 15. Then 3/5 + 1/15 = 9/15 + 1/15 = 10/15 = 2/3.
  - skill: subtracting
    question: What is 6/7 - 1/3 in simplest form?
    answer: 11/21
    solution: Use the common denominator 21. Then 6/7 - 1/3 = 18/21 - 7/21 = 11/21.
  - skill: subtracting
    question: A tank is 7/9 full. A farmer uses 1/2 of a full tank. What fraction of a full tank is left?
    answer: 5/18
    solution: Use the common denominator 18. Then 7/9 - 1/2 = 14/18 - 9/18 = 5/18.
  - skill: adding
    question: Jo buys 1/8 of a pound of nuts and 3/5 of a pound of raisins. How many pounds is that in all?
    answer: 29/40
    solution: Use the common denominator 40. Then 1/8 + 3/5 = 5/40 + 24/40 = 29/40.
