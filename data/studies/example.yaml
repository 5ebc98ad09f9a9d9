# A study invented for lessonlab. It has never been run, so it has no results.
title: Messages after a failed quiz
population: A US eighth-grader who has just scored 4 out of 10 on a maths quiz.
profiles:
  - You usually do well in maths, and this score surprised you.
  - You get average marks, and do the homework that you must.
  - You dislike maths, and think that you are bad at it.
setting: The quiz comes back with a note from the teacher.
conditions:
  score only: "Note: 4 out of 10."
  high standards: "Note: 4 out of 10. I mark strictly because I expect a lot, and I know that you can reach it."
  next step: "Note: 4 out of 10. Five of your six mistakes were the same slip with minus signs. Fix that one and you have 9."
  comparison: "Note: 4 out of 10. Most of the class scored 8 or more."
control: score only
question: How likely are you to take the optional retest on Friday, from 1 (certainly not) to 7 (certainly)?
scale: [1, 7]
