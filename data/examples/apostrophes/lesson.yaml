title: Apostrophes
worksheet: worksheet.md
key: key.md
grade: 5
objective: Place the apostrophe correctly in contractions and in singular and plural possessives.
not_yet_taught:
  - joint possession
  - possessives of names that end in s
skills:
  contractions: Join two words, with an apostrophe in place of the missing letters.
  possessives: Show ownership with an apostrophe, for one owner or several.
personas:
  - name: novice
    weight: 3
    levels: {contractions: 2, possessives: 1}
    description: Leaves apostrophes out, or puts one before any final s.
  - name: developing
    weight: 5
    levels: {contractions: 3, possessives: 2}
    description: Spells common contractions from memory, and adds an apostrophe and s to every owner, even a plural.
  - name: confident
    weight: 2
    levels: {contractions: 5, possessives: 4}
    description: Reads widely and punctuates well, but hesitates over plurals that do not end in s.
items:
  - skill: contractions
    question: Write "did not" as a contraction.
    answer: didn't
    solution: Join the words, and put the apostrophe in place of the o in "not".
  - skill: possessives
    question: Rewrite "the tail that belongs to the cat" with an apostrophe.
    answer: the cat's tail
    solution: There is one owner, so add an apostrophe and then s to "cat".
  - skill: possessives
    question: Rewrite "the lounge that belongs to the teachers" with an apostrophe.
    answer: the teachers' lounge
    solution: The plural "teachers" ends in s, so add only an apostrophe.
  - skill: contractions
    question: Write "we are" as a contraction.
    answer: we're
    solution: Join the words, and put the apostrophe in place of the a in "are".
  - skill: contractions
    question: Write "you will" as a contraction.
    answer: you'll
    solution: Join the words, and put the apostrophe in place of the w and i in "will".
  - skill: possessives
    question: Rewrite "the coats that belong to the women" with an apostrophe.
    answer: the women's coats
    solution: The plural "women" does not end in s, so add an apostrophe and then s.
  - skill: possessives
    question: Rewrite "the boots that belong to the farmer" with an apostrophe.
    answer: the farmer's boots
    solution: There is one owner, so add an apostrophe and then s to "farmer".
  - skill: contractions
    question: Write "should not" as a contraction.
    answer: shouldn't
    solution: Join the words, and put the apostrophe in place of the o in "not".
  - skill: contractions
    question: Write "it is" as a contraction.
    answer: it's
    solution: Join the words, and put the apostrophe in place of the i in "is".
  - skill: possessives
    question: Rewrite "the nest that belongs to the birds" with an apostrophe.
    answer: the birds' nest
    solution: The plural "birds" ends in s, so add only an apostrophe.
  - skill: possessives
    question: Rewrite "the hats that belong to the men" with an apostrophe.
    answer: the men's hats
    solution: The plural "men" does not end in s, so add an apostrophe and then s.
  - skill: contractions
    question: Write "could have" as a contraction.
    answer: could've
    solution: Join the words, and put the apostrophe in place of the h and a in "have".
  - skill: contractions
    question: Write "I am" as a contraction.
    answer: I'm
    solution: Join the words, and put the apostrophe in place of the a in "am".
  - skill: possessives
    question: Rewrite "the blanket that belongs to the baby" with an apostrophe.
    answer: the baby's blanket
    solution: There is one owner, so add an apostrophe and then s to "baby".
  - skill: possessives
    question: Rewrite "the uniforms that belong to the players" with an apostrophe.
    answer: the players' uniforms
    solution: The plural "players" ends in s, so add only an apostrophe.
  - skill: contractions
    question: Write "were not" as a contraction.
    answer: weren't
    solution: Join the words, and put the apostrophe in place of the o in "not".
