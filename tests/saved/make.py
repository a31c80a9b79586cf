"""Write the saved file of the current format, with something in every section, and the table that it must give.

Run it once for each new version of the format. A released version's file is never written again.
"""

from pathlib import Path

import offermap
from offermap.core import editing
from offermap.core.describe import occupations, own_skills, pay, scoping
from offermap.core.labels import cleaning, decisions
from offermap.core.offers import Upload
from offermap.core.project.schema import VERSION

HERE = Path(__file__).parent
FRAMEWORK = "code,name\nA1,Comptable\nB1,Infirmier\nC1,Cariste\nD1,Développeur\n"

analysis = offermap.analyse(HERE.parent / "files/clean.csv", excluded_words=["camion"])
analysis = analysis.rename(1, "Nos métiers").merge([2, 3]).split(4)
analysis = editing.move_offers(analysis, [0], "À part")
analysis = decisions.decide(analysis, 5, "Logistique")
analysis = cleaning.rename_labels(analysis, {"Santé": "Soins"})
analysis = occupations.use_framework(analysis, Upload("ours.csv", FRAMEWORK.encode()))
analysis = occupations.overrule(analysis, [2], analysis.framework.occupations[0].id)
analysis = own_skills.add_skills(analysis, ["sauvegarde"], ["tool"])
analysis = pay.set_pay_rule(analysis, days=4)
analysis = scoping.set_scope(analysis, unit="rows")

offermap.save_analysis(analysis, HERE / f"version-{VERSION}.offermap")
offermap.write_table(analysis.table(), HERE / f"version-{VERSION}.csv")
