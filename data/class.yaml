# The class used when a lesson names no personas. One level applies to every skill.
- name: novice
  levels: 1
  description: Has not grasped the topic yet, and needs each step shown before trying it.
- name: typical
  levels: 3
  description: Follows the method on familiar problems, and slips when a problem looks different.
- name: strong
  levels: 4
  description: Usually works accurately without help, and can learn a method from one example.
