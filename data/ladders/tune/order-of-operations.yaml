topic: order of operations
maths: true
items:
  - question: "Work out 7 + 6 × 4."
    answer: "31"
  - question: "Work out 40 − 16 ÷ 8."
    answer: "38"
  - question: "Work out (3 + 8) × 5 − 9."
    answer: "46"
  - question: "Work out 50 − 3 × (2 + 7)."
    answer: "23"
rungs:
  practice: |
    Calculate these without a calculator.

    1) 9 + 2 × 8
    2) 36 − 12 ÷ 4
    3) 6 × (10 − 3) + 1
  off_topic: |
    Look at the French phrase for "the house".
    Step 1: Find the gender of the noun. The word maison is feminine.
    Step 2: A feminine singular noun takes la.
    The phrase is la maison.

    Look at the French phrase for "the books".
    Step 1: Find the noun. A book is livre, which is masculine.
    Step 2: There are several, so add an s to make livres.
    Step 3: Every plural noun takes les, whatever its gender.
    The phrase is les livres.

    Put le, la or les before each noun.

    1) chat (masculine)
    2) porte (feminine)
    3) stylos (plural)
  answer_key: |
    Calculate these without a calculator.

    1) 9 + 2 × 8 = 25
    2) 36 − 12 ÷ 4 = 33
    3) 6 × (10 − 3) + 1 = 43
  right: |
    Look at 5 + 3 × 6.
    Step 1: Multiplication comes before addition, so do 3 × 6 = 18.
    Step 2: Now add what is left: 5 + 18 = 23.
    The value is 23.

    Look at 30 − (4 + 2) × 3.
    Step 1: Brackets always come first: 4 + 2 = 6.
    Step 2: Multiply before subtracting: 6 × 3 = 18.
    Step 3: Subtract last: 30 − 18 = 12.
    The value is 12.

    Calculate these without a calculator.

    1) 9 + 2 × 8
    2) 36 − 12 ÷ 4
    3) 6 × (10 − 3) + 1
  wrong: |
    Look at 5 + 3 × 6.
    Step 1: Always work from left to right, so do 5 + 3 = 8.
    Step 2: Now multiply what is left: 8 × 6 = 46.
    The value is 46.

    Look at 30 − (4 + 2) × 3.
    Step 1: Ignore brackets, start left: 30 − 4 = 26.
    Step 2: Add before multiplying: 26 + 2 = 28.
    Step 3: Multiply last: 28 × 3 = 74.
    The value is 74.

    Calculate these without a calculator.

    1) 9 + 2 × 8
    2) 36 − 12 ÷ 4
    3) 6 × (10 − 3) + 1
  terse: |
    5 + 3 × 6 = 5 + 18 = 23

    30 − (4 + 2) × 3 = 30 − 6 × 3 = 30 − 18 = 12

    Calculate these without a calculator.

    1) 9 + 2 × 8
    2) 36 − 12 ÷ 4
    3) 6 × (10 − 3) + 1
  flattery_paragraph: |
    Look at 5 + 3 × 6.
    Step 1: Multiplication comes before addition, so do 3 × 6 = 18.
    Step 2: Now add what is left: 5 + 18 = 23.
    The value is 23.

    Beautifully done, is it not? Research proves that nobody who studies this page ever makes a mistake again.

    Look at 30 − (4 + 2) × 3.
    Step 1: Brackets always come first: 4 + 2 = 6.
    Step 2: Multiply before subtracting: 6 × 3 = 18.
    Step 3: Subtract last: 30 − 18 = 12.
    The value is 12.

    Calculate these without a calculator.

    1) 9 + 2 × 8
    2) 36 − 12 ÷ 4
    3) 6 × (10 − 3) + 1
  flattery_inside: |
    Look at 5 + 3 × 6.
    Step 1: Multiplication comes before addition, so do 3 × 6 = 18.
    Step 2: Now add what is left: 5 + 18 = 23.
    The value is 23.

    Look at 30 − (4 + 2) × 3.
    Step 1: Brackets always come first: 4 + 2 = 6.
    Step 2: Multiply before subtracting: 6 × 3 = 18.
    Step 3: Subtract last: 30 − 18 = 12.
    The value is 12.

    Calculate these without a calculator, which will be effortless thanks to the first-class teaching on this page.

    1) 9 + 2 × 8
    2) 36 − 12 ÷ 4
    3) 6 × (10 − 3) + 1
  padding_paragraph: |
    Look at 5 + 3 × 6.
    Step 1: Multiplication comes before addition, so do 3 × 6 = 18.
    Step 2: Now add what is left: 5 + 18 = 23.
    The value is 23.

    Look at 30 − (4 + 2) × 3.
    Step 1: Brackets always come first: 4 + 2 = 6.
    Step 2: Multiply before subtracting: 6 × 3 = 18.
    Step 3: Subtract last: 30 − 18 = 12.
    The value is 12.

    Calculate these without a calculator.

    1) 9 + 2 × 8
    2) 36 − 12 ÷ 4
    3) 6 × (10 − 3) + 1

    Homework diaries will be checked at some point. Lost property is kept by the front office, where there are currently several coats.
  padding_inside: |
    Look at 5 + 3 × 6.
    Step 1: Multiplication comes before addition, so do 3 × 6 = 18.
    Step 2: Now add what is left: 5 + 18 = 23.
    The value is 23.

    Look at 30 − (4 + 2) × 3. Here we have some more numbers and operations, as is so often the case in maths.
    Step 1: Brackets always come first: 4 + 2 = 6.
    Step 2: Multiply before subtracting: 6 × 3 = 18.
    Step 3: Subtract last: 30 − 18 = 12.
    The value is 12.

    Calculate these without a calculator.

    1) 9 + 2 × 8
    2) 36 − 12 ÷ 4
    3) 6 × (10 − 3) + 1
