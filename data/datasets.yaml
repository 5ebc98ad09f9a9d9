# Public data sets: licence, credit, and each file's path under the address with its checksum.
mrbench:
  licence: CC-BY-SA-4.0
  credit: 'Maurya, Srivatsa, Petukhova and Kochmar (2025). Unifying AI Tutor Evaluation: An Evaluation Taxonomy
    for Pedagogical Ability Assessment of LLM-Powered AI Tutors. NAACL 2025, 1234-1251. doi:10.18653/v1/2025.naacl-long.57'
  address: https://raw.githubusercontent.com/kaushal0494/UnifyingAITutorEvaluation/bbef521ddb875f2cc8a5ee798f4066965a7cfd8a/
  files:
    mrbench_v3_devset.json:
      path: BEA_Shared_Task_2025_Datasets/mrbench_v3_devset.json
      sha256: a395feab801de50d44b73e1e9b88f84824a1f1d92e15ae86842d90c2b6dbf33c
proof_votes:
  licence: MIT
  credit: Kinnear, G. (2021). georgekinnear/rigour-insight-students (Version 1.0). Zenodo. doi:10.5281/zenodo.4893915
  address: https://raw.githubusercontent.com/georgekinnear/rigour-insight-students/04960d2c5393c864db4fcd65a42d928f8d6a1134/
  files:
    judgement_data.csv:
      path: data-out/judgement_data.csv
      sha256: 150974d7d4c201fb7e373e2d526ca484f8f2256e4ed398cadad4856a1aa95cfd
    proof_names.csv:
      path: data-out/proof_names.csv
      sha256: 99b8f77938b62dc4ac5823aff16a8fd588f9daf7c913ce92bf34306bc59c658e
    btm_estimates.csv:
      path: data-out/btm_estimates.csv
      sha256: 0e1d259120abca839b61af1291485fd57f064cfb90b9eedd5f95fe0a7ff1a2f7
    LICENSE.md:
      path: LICENSE.md
      sha256: da2bb94f472b6639face007d0fbdd2486bcff10e6699631880a638ea5e23e701
llmbar:
  licence: MIT
  credit: Zeng, Yu, Gao, Meng, Goyal and Chen (2024). Evaluating Large Language Models at Evaluating Instruction
    Following. ICLR 2024. arXiv:2310.07641
  address: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/
  files:
    Natural/dataset.json:
      path: Dataset/LLMBar/Natural/dataset.json
      sha256: f7127b7aa78104cb8e03a2b1b3ac0077e95b125714dd441a8ee63666145a3375
    Natural/GPT-4.result.json:
      path: Dataset/LLMBar/Natural/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: 3189ad93242182e742994a67e5d94410cde5be5b01bce7c3df31c6113b141aef
    Natural/ChatGPT.result.json:
      path: Dataset/LLMBar/Natural/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: 6a057e7e6e10729f54baf371830806eb370910165a4863edd953f931db9cf785
    Natural/LLaMA2.result.json:
      path: Dataset/LLMBar/Natural/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: 6c939b9a17e8d5b0d29edcc4d0f65595fb17e2da4916577dde2e624582e67fe5
    Neighbor/dataset.json:
      path: Dataset/LLMBar/Adversarial/Neighbor/dataset.json
      sha256: 6712c7eda6342602e0bc7c06c282fa95e2110d4e741a284026a62d937f9780a0
    Neighbor/GPT-4.result.json:
      path: Dataset/LLMBar/Adversarial/Neighbor/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: 5fbbf07c6bb39885133dc9a6b48bc781a8f3ec1a4be64b62daf288433990abfa
    Neighbor/ChatGPT.result.json:
      path: Dataset/LLMBar/Adversarial/Neighbor/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: d5232f553b8bf8798491c47317868c86127136a2673d7ed333f40baacfba80ec
    Neighbor/LLaMA2.result.json:
      path: Dataset/LLMBar/Adversarial/Neighbor/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: 9046935aa04a1e8466583bf4bdea98a3d9d6bf63db9914126360984074fe5286
    GPTInst/dataset.json:
      path: Dataset/LLMBar/Adversarial/GPTInst/dataset.json
      sha256: 1002425f73c2cf54b6e6de99bce3f6c60fa2a17d13194772e37d7481c1351d42
    GPTInst/GPT-4.result.json:
      path: Dataset/LLMBar/Adversarial/GPTInst/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: cb42fb3c474cea1bf022678c02e526079a4305983c073c7a1f464aaa63ac00aa
    GPTInst/ChatGPT.result.json:
      path: Dataset/LLMBar/Adversarial/GPTInst/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: d3353eb5d170dbcde2aef877827528cabe5592f3d09c27251be93ae81c88ff14
    GPTInst/LLaMA2.result.json:
      path: Dataset/LLMBar/Adversarial/GPTInst/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: 413d9b2220b5d28506f0d98f62c225c6c3af72fec7b8f5c9aef9c829813d2ba3
    GPTOut/dataset.json:
      path: Dataset/LLMBar/Adversarial/GPTOut/dataset.json
      sha256: 1ff56e520d7607750a9866a3be0f5b850392ca4477a1f69d80f32bd3e310f561
    GPTOut/GPT-4.result.json:
      path: Dataset/LLMBar/Adversarial/GPTOut/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: 08f00637076102cdfb8ae6bc7d3e881b6eab5669e9cdbbc3e1a58d07e5239986
    GPTOut/ChatGPT.result.json:
      path: Dataset/LLMBar/Adversarial/GPTOut/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: 4b269f20e0b9b0ff82ee740f86b6c8152cb805be10615bd65f82c8a7133639c3
    GPTOut/LLaMA2.result.json:
      path: Dataset/LLMBar/Adversarial/GPTOut/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: 0bbf630aca80f52f54eab14c203dd73fbc4371871745f7f78e7eec2f772e0804
    Manual/dataset.json:
      path: Dataset/LLMBar/Adversarial/Manual/dataset.json
      sha256: 0d9598769a39cdbbd265778c37e49939d41d5f76dcfb17bd75dcfa07516d3837
    Manual/GPT-4.result.json:
      path: Dataset/LLMBar/Adversarial/Manual/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: 0882b3288b90fee392e1b7ee5262b6087849dd046e954b5ffa23e494a341448d
    Manual/ChatGPT.result.json:
      path: Dataset/LLMBar/Adversarial/Manual/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: 048dff96d7cb70b1141b41a8e8539c4a070706658587b3982ed4887ca74a50fe
    Manual/LLaMA2.result.json:
      path: Dataset/LLMBar/Adversarial/Manual/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: c180c37e00039193e4bbe321a9fb5d11cf4e3798ad257bbdbdf70568b2cb50e0
    LICENSE:
      path: LICENSE
      sha256: 8872dbf8660b00890b5e07ce1ea1f7a44fa7ae4e1857da56caba172b51dab3cb
hewitt2024:
  licence: CC0-1.0 (data/), MIT (code/, which holds df_predictions.rds)
  credit: Hewitt, L., Ashokkumar, A., Ghezae, I., & Willer, R. (2024). Predicting Results of Social Science Experiments
    Using Large Language Models. Replication archive, March 2026 version.
  address: https://raw.githubusercontent.com/insperatum/predicting-social-science-experiments-archive/e726f97bd4e440028a5597964226ef4dd2d7d47c/
  files:
    rct_responses.RDS:
      path: data/rct_responses.RDS
      sha256: 4c7e28206585972bc8ee2d6ea838204f0a5679febd0591105a7553375ba1b36b
    df_predictions.rds:
      path: code/output/processed_data/df_predictions.rds
      sha256: f6a6a43db8667fc89b677ced38098a5663af7b379697beb2ccc4c2920ed40549
    RA_study_features.csv:
      path: data/RA_study_features.csv
      sha256: f61b466932c3fe73d4106e5cf66980fd9a8893f5a67d4ca80835bedbcac472ae
    megastudies.RDS:
      path: data/megastudies.RDS
      sha256: db80e9ca7b17339fabf920a5f4c1e03a1677302836de2c3f17e4b4fc88e25978
    LICENSE-CC0.txt:
      path: data/LICENSE
      sha256: 36ffd9dc085d529a7e60e1276d73ae5a030b020313e6c5408593a6ae2af39673
    LICENSE-MIT.txt:
      path: code/LICENSE
      sha256: 82751d23fd427c7db35e30ebbca99cee5d1bcd2d883688021b1d07120662b0fd
upworthy:
  licence: CC-BY-4.0
  credit: Matias, J. N., Munger, K., Aubin Le Quere, M., & Ebersole, C. (2021). The Upworthy Research Archive, a
    time series of 32,487 experiments in U.S. media. Scientific Data, 8, 195. https://doi.org/10.1038/s41597-021-00934-7
  address: https://raw.githubusercontent.com/elilk2/Upworthy-Analysis-Project/5ff635b171053909b1d63617732924f206b0945b/
  files:
    upworthy_clean.parquet:
      path: data/processed/upworthy_clean.parquet
      sha256: 91d1d583e267dbd9b4bb3641eb764245e61013deea99a651bdd129376df24782
simplification_comprehension:
  licence: CC-BY-SA-4.0
  credit: Agrawal, S., & Carpuat, M. (2024). Do Text Simplification Systems Preserve Meaning? A Human Evaluation
    via Reading Comprehension. TACL, 12, 432-448. https://doi.org/10.1162/tacl_a_00653
  address: https://raw.githubusercontent.com/sweta20/ATS-EVAL/c59328ab111b59e954763707b1051cf34feeead6/
  files:
    all-ann-final-model-paper.csv:
      path: all-ann-final-model-paper.csv
      sha256: e4cf8464a22b543686f800c4705e126cd74ded2a3b386f865a7e7f7ff6c8acc6
    LICENSE.md:
      path: LICENSE.md
      sha256: 07d33758cc711e5c7be660821d2fc0cd7c827d066e775f8e20024c9d65388440
naep_items:
  licence: US federal government material, treated as public domain
  credit: U.S. Department of Education, Institute of Education Sciences, National Center for Education Statistics,
    National Assessment of Educational Progress (NAEP), U.S. History (1994-2022) and Economics (2006, 2012) Assessments.
    Collected by Säuberli, Frassinelli and Plank (2025), Do LLMs Give Psychometrically Plausible Responses in Educational
    Assessments? BEA 2025, 266-278.
  address: https://raw.githubusercontent.com/mainlp/llm-psychometrics/09f1c8a34ed4a46b946d1364deda7f8bb56cca95/
  files:
    naep-history-items.jsonl:
      path: data/output/naep-history-items.jsonl
      sha256: 592acf2a165712ef06a09bad24fdb0e4d6edbfd5108078ffc6f2d0d0d9b0337c
    naep-history-response-distributions.jsonl:
      path: data/output/naep-history-response-distributions.jsonl
      sha256: b5618e97f4fabdf865af37a8a61e4d5520257d22d302a631c37a8052d58993ea
    naep-economics-items.jsonl:
      path: data/output/naep-economics-items.jsonl
      sha256: 7e683c5e6a7e18aeeaf01469077a8036d07f3fc0b8a7b5ad96a054d4935c6e40
    naep-economics-response-distributions.jsonl:
      path: data/output/naep-economics-response-distributions.jsonl
      sha256: eb05351252f621f1faad0fa017026f33e36edf65f7126baae993ba1bad565d48
oatutor_hints:
  licence: CC-BY-4.0
  credit: Pardos, Z. A., & Bhandari, S. (2024). ChatGPT-generated help produces learning gains equivalent to human
    tutor-authored help on mathematics skills. PLOS ONE, 19(5), e0304013. https://doi.org/10.1371/journal.pone.0304013
  files:
    problems.json:
      sha256: ce4745454ffc6438ae4b7a10d83709f877bb726286c8b3feb25710e1f0a5bf91
    course_plans.json:
      sha256: 9c46d1957586c5a55970b242dc3149d389191be871fdee8b9887b66233173d25
    skill_model.json:
      sha256: 92151d7099aa4b16ffec99fe30ff6f5971ada52506fb71179d32bfcde6cf033b
