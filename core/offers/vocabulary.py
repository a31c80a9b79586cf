"""The words that headers and cells use, in English, French, German, Spanish, Portuguese, Italian, Dutch, Polish,
Russian, Chinese and Japanese. Each list is space-separated patterns, in which "_" stands for a space.
"""

# A name's weight runs from 3 and more, which leaves no doubt, down to 1, which fits only if the content does.
ROLE_NAMES = {
    "title": {
        3.2: "business_title",
        3.0: r"""title titre intitule job_name position_name vacancy_name nom_du_poste libelle_(?:du_)?poste \w*titel
            (?:stellen|berufs|job)bezeichnung titulo titolo functienaam tytuł (?:nazwa_)?stanowisk[oa] должность
            nom(?:br)?e_d\w+_(?:puesto|cargo|vaga|vacante) (?:название|наименование)_(?:вакансии|должности) заголовок
            职位名称? 岗位名称? 工作名称 职务名称 職位名稱 職務名稱 标题 職種名 求人名""",
        2.0: """headline designation ^position$ ^poste$ ^role$ ^job$ ^vacancy$ ^stelle$ ^bezeichnung$ ^puesto$ ^cargo$
            ^vacante$ ^vaga$ ^posizione$ ^ruolo$ ^functie$ ^vacature$ ^вакансия$ ^(?:招聘)?[职岗]位$
            ^(?:募集)?職種$""",
        1.0: "^name$ ^nom$ ^libelle$ subject objet ^nombre$ ^nome$ ^naam$ ^nazwa$ ^название$ ^beruf$ ^名称$",
    },
    "description": {
        3.0: r"""description descriptif desc descr \w*beschreibung descripcion descricao descrizione \w*schrijving opis
            описание 描述 (?:职位|岗位)(?:详情|信息|介绍)""",
        2.5: "review comment commentaire",
        2.0: r"""text texte content contenu body corps annonce avis opinion verbatim sentence feedback
            (?:anzeigen|stellen)text inhalt texto testo \w*tekst tresc текст 内容""",
        1.0: "summary resume snippet detail message tweet resumen resumo",
    },
    "label": {
        4.0: "label etiquette",
        3.5: "family familie famille familia famiglia jobfamilie",
        3.0: r"""category categorie sentiment polarity polarite \w*kategori[ea] categoria категория
            berufs(?:feld|gruppe) vakgebied functiegroep профобласть профессиональная_(?:область|роль)
            类别 分类 類別 分類""",
        2.5: """function fonction functional_area metier domaine filiere rome_libelle libelle_rome occupation profession
            (?:fach|funktions|tatigkeits)bereich tatigkeitsfeld area_(?:profesional|professionale|funcional|de_atuacao)
            специализация professional_role 职能 职位类型 岗位类型""",
        2.0: """class classe classification rome domain discipline specialty specialite rubrique theme topic ^area$
            ^beruf$ bereich rubro obszar specjalizacja рубрика""",
        1.5: "department dept abteilung departamento reparto afdeling dział отдел 部门",
        1.2: "team equipe service division target",
        1.0: "rating star note score etoile ^opinion$ ^avis$ verdict",
    },
    "profile": {
        3.0: r"""requirement \w*profil profile minimum_qual(?:ification)? prerequi exigence anforderung(?:en)? perfil
            voraussetzungen requisito requisiti profilo \w*eisen profiel wymagania требования 任职(?:要求|资格)
            (?:职位|岗位)要求 応募(?:資格|条件)""",
        2.0: """qualification skill competence competencie qualifikation(?:en)? kenntnisse habilidade competencia
            conocimiento competenze vaardigheden umiejetnosci навыки 技能""",
        1.0: "experience",
    },
    "company": {
        3.0: r"""company companie entreprise employer employeur societe hiring_organi[sz]ation raison_sociale firma
            arbeitgeber\w* unternehmen\w* firmen\w+ empresa compania azienda bedrijf\w* werkgever pracodawca firmy
            компани[яи] работодател[ья] 公司 企业 会社 企業 事業所名""",
        2.0: "organi[sz]ation organisme agency etablissement организация 单位",
    },
    "date": {
        3.0: r"""posted published publication publie publiee posting_date pub_date listed released \w*veroe?ffentlich\w+
            publicacion publicacao publicad[oa] pubblicazione publicatie\w* publikacji публикации 发布
            掲載(?:開始)?日 公開日 geplaatst""",
        2.5: "created creation erstellt",
        2.0: r"date timestamp \w*datum fecha ^data$ дата 日期",
        1.0: "updated modified actualisation",
    },
    "place": {
        3.0: """city ville town commune locality municipality stadt ciudad cidade municipio citta comune plaats gemeente
            miasto город 城市""",
        2.5: """location lieu lieux localisation (?:arbeits|stand|einsatz)?ort ubicacion localidad localizacao ^local$
            lugar luogo localita sede locatie standplaats lokalizacja 地点 勤務地 就業場所""",
        1.5: "region ^state$ province provincia county bundesland wojewodztwo регион 地区 都道府県",
        1.0: "country pays pais ^land$ paese kraj страна",
    },
    "pay": {
        3.0: r"""salary salarie salaire pay wage compensation remuneration \w*gehalt \w*lohn vergue?tung salario sueldo
            remuneracion remuneracao stipendio retribuzione ral salaris wynagrodzenie зарплата заработная_плата оклад
            薪资 薪酬 工资 月薪 年薪 薪水 給与 給料 賃金 年収 月給 時給""",
        2.0: "(?:min|max)(?:imum)?_amount (?:hourly|daily|day|pay)_rate tjm",
    },
    "positions": {
        3.0: """(?:of|number|num|no|nb|total|open)_(?:of_)?(?:position|opening|vacancie|post) ^position(?:s|_count)$
            opening ^vacancies$ ^headcount$ (?:nombre|nbr?)_(?:de_)?poste anzahl_(?:der_|offene_)?stellen vacantes vagas
            plazas numero_(?:di_)?posti aantal_(?:plaatsen|posities) liczba_(?:miejsc|wakatow)
            количество_(?:мест|вакансий) 招聘人数 (?:採用|募集)人数""",
    },
    "id": {
        3.0: r"""(?:job|posting|vacancy|offer|requisition|req|position|ad|object)_(?:id|ref|reference|number|no|key)
            id_(?:de_)?(?:l_)?(?:offre|annonce|oferta|vaga|вакансии) numero_d_offre stellen_(?:id|nummer)
            vacature_(?:id|nummer) codice_(?:annuncio|offerta) (?:职位|岗位)编号 求人番号""",
        2.0: r"""^(?:id|uuid|guid|ref|refnr|reference|identifier|identifiant|referencia|kennziffer|编号)$
            reference_number referenz\w* ^identifier_value$""",
    },
}
# What the holder of the job does. It is read with the description, or in its place.
DUTIES = r"""mission responsibilit(?:y|ie) responsabilite dutie task tache activite what_you_(?:wi)?ll_do
    (?:list|section)s_(?:content|text) \w*aufgaben tatigkeiten funciones tarea responsabilidade atividade mansioni
    responsabilita taken werkzaamheden obowiazk(?:i|ow) обязанности (?:job|role|position)_summary 职责 工作内容
    (?:仕事|業務|職務)内容"""
PAY_TERMS = "currency devise wahrung moneda moeda valuta waluta валюта ^interval$ ^period$ ^frequency$"
# Beside a word for pay, these name a code or a flag, whose figures are no amounts.
NOT_AMOUNTS = "id grade level step echelon coefficient is has predicted disclosed visible hidden"
ABOUT = r"""description descriptif desc profile? presentation about propos overview summary info
    \w*beschreibung \w*profil descripcion descricao descrizione \w*schrijving opis описание 简介 介绍"""
ABOUT_US = "about_us qui_sommes_nous ^a_propos$ uber_uns sobre_nos(?:otros)? chi_siamo over_ons o_nas о_компании"
ADDRESSES = r"""url link lien logo email mail phone contact lat lng lon latitude longitude zip postal postcode plz
    enlace ссылка 链接"""
# Subjects other than the job, besides places and pay.
ELSEWHERE = r"""address adresse state office site contract contrat employment commitment schedule horaire shift duree
    remote teletravail worker work_type status statut stage level niveau seniority grade education formation diplome
    language langue permis currency benefit avantage industry industrie sector secteur naf recruiter recruteur manager
    supervisory author auteur user reviewer apply residency size revenue time_type custom_field metadata
    statutaire hierarchique socio_?professionnelle title_classification eeo flsa
    vertrag\w* branche arbeitszeit contrato jornada beneficio contratto settore dienstverband umowy branza
    занятост[иь] график условия адрес отрасль 行业 福利 学历 地址 规模"""
DEADLINES = r"""until through expiry expire expiration deadline closing closed? limite fin end birth \w*frist bis
    cierre vencimiento scadenza sluiting\w* 截止"""
OPINIONS = "review comment commentaire avis opinion feedback"
CODES = "id code no number numero ref reference count slug nummer nr codigo codice kod код 编号"
FILLERS = """job posting vacancy offer offre poste position emploi d[eu]? l[ae]? of the name nom libelle plain value
    del d[aoi] oferta puesto vaga nombre nome nazwa ihre? вакансии название 职位 岗位 工作 名称"""

# The words of cells.
JOBS = r"""manager engineer developer analyst assistante? director specialist consultante? coordinator officer
    technician designer intern lead associate representative administrator supervisor accountant nurse driver teacher
    clerk executive agente? architecte? scientist operator worker advisor chef cook senior junior h_f f_h
    chargee? responsable ingenieure? technicien(?:ne)? direct(?:eur|rice) developpeu(?:r|se) comptable commerciale?
    gestionnaire conseill(?:er|ere) vendeu(?:r|se) infirmi(?:er|ere) aide adjointe? chauffeur cariste preparateur
    m_w_d \w*(?:arbeiter|leiter|entwickler|berater|fahrer|kraft|medewerker) analista gerente auxiliar tecnico vendedor
    as(?:s)?istente ingeniero engenheiro addetto impiegato specjalista kierownik inzynier
    менеджер специалист инженер водитель разработчик бухгалтер продавец 工程师 经理 专员 助理 主管"""
FAMILIES = """sale marketing engineering finance accounting legal it technology software data design human_resource hr
    people customer support operation administration administrative logistic health healthcare nursing production
    research maintenance construction teaching management communication purchasing hospitality retail safety security
    vente commerce commercial informatique comptabilite gestion juridique rh ressources_humaine logistique transport
    sante soin achat btp batiment restauration hotellerie enseignement administratif ingenierie securite social
    positive negative neutral positif negatif neutre pos neg"""
TERMS_OF_WORK = """cdi cdd interim stage alternance apprentissage freelance temps_(?:plein|partiel|complet) full_time
    part_time permanent temporary contract contractor internship remote hybrid on_site cadre employe senior junior entry
    mid open closed draft published active filled expired publiee? pourvue? brouillon ouverte? fermee?
    true false yes oui non vollzeit teilzeit (?:un)?befristet tiempo_(?:completo|parcial) 全职 兼职"""
EMPLOYERS = "inc ltd llc gmbh corp sa sas sarl group groupe dept department office agency authority mairie"
REQUIREMENTS = "degree years?_of bachelor diplome bac ans_d_experience qualification"
