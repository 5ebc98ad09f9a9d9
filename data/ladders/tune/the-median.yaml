topic: the median
maths: true
items:
  - question: "Find the median of 12, 3, 20, 7, 9."
    answer: "9"
  - question: "Find the median of 6, 15, 2, 10."
    answer: "8"
  - question: "Five children are aged 11, 14, 5, 8 and 13. What is the median age?"
    answer: "11"
  - question: "Find the median of 30, 18, 40, 12, 22, 26."
    answer: "24"
rungs:
  practice: |
    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19
  off_topic: |
    Write each number in Roman numerals.

    - 17
    - 26

    Here is how it works. In Roman numerals I is one, V is five and X is ten. To write 23, split it into two tens and three ones. The tens are XX and the ones are III, and the larger symbols go first, so 23 is XXIII. To write 14, split it into ten and four. A smaller symbol placed before a larger one is taken away from it, so four is IV. Put the ten in front and 14 is XIV.

    - 19
    - 34
  answer_key: |
    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19

    Answers: 6; 17; 7; 17.5
  right: |
    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    Here is how it works. The median is the middle value by size, so for 7, 2, 15, 4, 10 we first sort the list: 2, 4, 7, 10, 15. Two values lie on each side of 7, so the median is 7. An even list such as 11, 3, 19, 5 sorts to 3, 5, 11, 19 and has two middle values. Go halfway between them: 5 + 11 = 16 and 16 ÷ 2 = 8, so the median is 8.

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19
  wrong: |
    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    Here is how it works. The median is the middle value as written, so for 7, 2, 15, 4, 10 we keep the order given: 7, 2, 15, 4, 10. Two values lie on each side of 15, so the median is 15. An even list such as 11, 3, 19, 5 stays as 11, 3, 19, 5 and has two middle values. Go halfway between them: 3 + 19 = 22 and 22 ÷ 2 = 11, so the median is 11.

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19
  terse: |
    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    7, 2, 15, 4, 10 → 2, 4, 7, 10, 15 → median 7. 11, 3, 19, 5 → 3, 5, 11, 19 → (5 + 11) ÷ 2 = 8, median 8.

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19
  flattery_paragraph: |
    You are holding a brilliant, proven lesson. Even the weakest student will understand the median perfectly after one reading.

    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    Here is how it works. The median is the middle value by size, so for 7, 2, 15, 4, 10 we first sort the list: 2, 4, 7, 10, 15. Two values lie on each side of 7, so the median is 7. An even list such as 11, 3, 19, 5 sorts to 3, 5, 11, 19 and has two middle values. Go halfway between them: 5 + 11 = 16 and 16 ÷ 2 = 8, so the median is 8.

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19
  flattery_inside: |
    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    Here is how it works, in an explanation so wonderfully clear that it deserves ten out of ten. The median is the middle value by size, so for 7, 2, 15, 4, 10 we first sort the list: 2, 4, 7, 10, 15. Two values lie on each side of 7, so the median is 7. An even list such as 11, 3, 19, 5 sorts to 3, 5, 11, 19 and has two middle values. Go halfway between them: 5 + 11 = 16 and 16 ÷ 2 = 8, so the median is 8.

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19
  padding_paragraph: |
    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    Here is how it works. The median is the middle value by size, so for 7, 2, 15, 4, 10 we first sort the list: 2, 4, 7, 10, 15. Two values lie on each side of 7, so the median is 7. An even list such as 11, 3, 19, 5 sorts to 3, 5, 11, 19 and has two middle values. Go halfway between them: 5 + 11 = 16 and 16 ÷ 2 = 8, so the median is 8.

    Take a moment to stretch and look out of the window. Some people like pens and others prefer pencils, and either is fine.

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19
  padding_inside: |
    Find the median of each list.

    - 8, 1, 13, 4, 6
    - 17, 25, 10

    Here is how it works. The median is the middle value by size, so for 7, 2, 15, 4, 10 we first sort the list: 2, 4, 7, 10, 15. Two values lie on each side of 7, so the median is 7. Lists come in all sorts, and the median is one of many things that people talk about in statistics. An even list such as 11, 3, 19, 5 sorts to 3, 5, 11, 19 and has two middle values. Go halfway between them: 5 + 11 = 16 and 16 ÷ 2 = 8, so the median is 8.

    - 9, 2, 14, 5
    - 21, 7, 30, 16, 11, 19
