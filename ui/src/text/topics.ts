/** What readers ask of each kind of contract, and the words by which a clause shows it can answer. */

export interface Topic {
  signs: RegExp;
  en: string;
  zh: string;
}

const topic = (signs: RegExp, en: string, zh: string): Topic => ({ signs, en, zh });

const lateDelivery = topic(
  /late delivery|delay(?:s|ed)? (?:in )?deliver|(?:逾期|延迟|迟延)交[货付]/i,
  'What is owed if delivery is late?',
  '逾期交付要承担什么责任？',
);
const latePayment = topic(
  /late (?:payment|charge|fee)|overdue|past due|(?:逾期|延迟|迟延)(?:付款|支付|[交缴]纳|还款)|滞纳金/i,
  'What happens if a payment is late?',
  '逾期付款要承担什么责任？',
);
const warranty = topic(
  /warranty period|warrants? that[^.]*(?:defect|conform)|质量?保[证修]?期|保修期/i,
  'How long does the warranty last?',
  '质量保证期有多长？',
);
const acceptance = topic(
  /\breject|acceptance (?:test|criteria)|验收/i,
  'When may a delivery be rejected?',
  '验收不合格如何处理？',
);
const priceRise = topic(
  /(?:increase|adjust|revis)\w* (?:\w+ ){0,2}(?:prices?|fees)|(?:price|fee) (?:increase|adjustment|review)|调价|(?:价格|费用)的?调整/i,
  'Can the price be raised?',
  '价格可以调整吗？',
);
const minimum = topic(
  /minimum (?:\w+ )?(?:purchase|order|quantit|commitment|sales|royalt)|最低(?:采购|订货|销售)/i,
  'What minimum must be bought or sold?',
  '最低采购量或销售额是多少？',
);
const exclusivity = topic(
  /exclusivity|(?<!non-?\s?)exclusive (?:right|licen|distribut|suppl|agent|resell)|独家|排他|独占/i,
  'Which rights are exclusive?',
  '哪些权利是独家的？',
);
const ownership = topic(
  /intellectual property|work product|知识产权|著作权/i,
  'Who owns the intellectual property?',
  '知识产权归谁所有？',
);
const serviceLevels = topic(
  /service (?:level|credit)|uptime|服务(?:水平|级别|标准)|考核/i,
  'What happens if service levels are missed?',
  '服务不达标如何处理？',
);
const subcontracting = topic(
  /sub-?contract|转包|分包/i,
  'May the work be subcontracted?',
  '可以转包或分包吗？',
);
const sublicensing = topic(
  /sub-?licen[cs]|[再分转]许可/i,
  'May the rights be sublicensed?',
  '可以再许可给第三方吗？',
);
const royalties = topic(/royalt|许可费|提成/i, 'How are royalties worked out?', '许可费如何计算？');
const audit = topic(
  /\baudit|审计/i,
  'What may be audited, and on what notice?',
  '对方有权审计吗？',
);
const secrets = topic(
  /confidential information|保密信息|商业秘密/i,
  'What counts as confidential information?',
  '哪些信息属于保密信息？',
);
const recipients = topic(
  /need to know|disclose[^.]*(?:employees|advis[eo]rs)|permitted disclosure|may disclose|[可得][^。]{0,20}披露/i,
  'To whom may the information be disclosed?',
  '保密信息可以向谁披露？',
);
const secrecyLasts = topic(
  /(?:confidential|obligations|undertakings|surviv)[^.]*\b(?:years?|perpetu|indefinite)|保密(?:期|义务[^。]*年)/i,
  'How long does the duty of confidentiality last?',
  '保密义务持续多久？',
);
const handingBack = topic(
  /\b(?:return|destroy)\b[^.]{0,80}(?:information|copies|materials)|return of|销毁/i,
  'When must the information be returned or destroyed?',
  '保密资料何时须返还或销毁？',
);
const nonCompete = topic(
  /non-?\s?compet|not (?:to )?compete|竞业/i,
  'What competing business is forbidden?',
  '竞业限制的范围和期限是什么？',
);
const nonSolicit = topic(
  /non-?\s?solicit|\bnot\b[^.]{0,60}\bsolicit|招揽|挖角/i,
  'Who may not be solicited or hired?',
  '不得招揽或雇用哪些人？',
);
const deposit = topic(
  /\bdeposit\b|押金|保证金/i,
  'When is the deposit returned?',
  '押金或保证金何时退还？',
);
const rentRise = topic(
  /rent (?:review|increase|adjustment)|rent[^.]{0,60}increase|递增|租金[^。]{0,12}调整/i,
  'Can the rent be raised?',
  '租金会上调吗？',
);
const repairs = topic(/\brepair|维修|修缮/i, 'Who is responsible for repairs?', '维修由谁负责？');
const subletting = topic(
  /sub-?let|sub-?lease|underlet|转租/i,
  'May the premises be sublet?',
  '可以转租吗？',
);
const probation = topic(/probation|试用期/i, 'How long is the probation?', '试用期有多长？');
const severance = topic(
  /severance|in lieu of notice|经济补偿/i,
  'What is paid on dismissal?',
  '解除劳动合同有哪些经济补偿？',
);
const bonus = topic(/\bbonus|奖金/i, 'How is the bonus decided?', '奖金如何确定？');
const interest = topic(
  /interest rate|per annum|利率/i,
  'What interest is charged?',
  '利率是多少？',
);
const prepayment = topic(/prepay|提前还款/i, 'May it be repaid early?', '可以提前还款吗？');
const acceleration = topic(
  /events? of default|提前到期|提前收回/i,
  'What counts as an event of default?',
  '哪些情形下借款会提前到期？',
);
const conversion = topic(
  /\bconver(?:t|sion)|转股/i,
  'When does the investment convert into shares?',
  '投资何时转为股权？',
);
const exit = topic(
  /liquidity event|liquidation preference|dissolution|优先清算|回购/i,
  'What does the investor get if the company is sold or wound up?',
  '公司出售或清算时，投资人可以得到什么？',
);

/** By title, the first that fits. Each lists what its readers ask first. */
export const KINDS: { title: RegExp; topics: Topic[] }[] = [
  {
    title: /non-?\s?disclosure|confidentiality|\bNDA\b|保密/i,
    topics: [secrets, secrecyLasts, recipients, handingBack],
  },
  { title: /\blease|tenancy|rental|租/i, topics: [deposit, rentRise, repairs, subletting] },
  { title: /employ|offer letter|劳动|聘用/i, topics: [probation, severance, nonCompete, bonus] },
  {
    title: /\bloan|credit|facility|promissory|[借贷]款/i,
    topics: [interest, prepayment, acceleration],
  },
  { title: /equity|invest|sharehold|convertible|投资|增资|股权/i, topics: [conversion, exit] },
  {
    title: /distribut|resell|agency|franchis|经销|代理|特许/i,
    topics: [exclusivity, minimum, priceRise, nonCompete],
  },
  { title: /licen[cs]|许可/i, topics: [exclusivity, royalties, sublicensing, audit] },
  {
    title: /supply|purchase|\bsale|manufactur|采购|买卖|购销|供[货应]|销售/i,
    topics: [lateDelivery, warranty, acceptance, minimum, priceRise],
  },
  {
    title: /service|consult|outsourc|hosting|maintenance|develop|服务|外包|委托|开发/i,
    topics: [serviceLevels, ownership, priceRise, acceptance, subcontracting],
  },
];

/** For a text whose clauses show nothing else. */
export const LAST_RESORT = [
  { en: 'What must each party do?', zh: '各方有哪些义务？' },
  { en: 'How can it be ended?', zh: '如何解除或终止？' },
];

/** Worth asking of any contract that speaks of them, the costliest first. */
export const COMMON: Topic[] = [
  nonCompete,
  topic(
    /terminat[^.]*(?:breach|default)|(?:breach|default)[^.]*terminat|有权[^。]{0,12}解除|合同的?解除/i,
    'On what grounds can it be terminated?',
    '哪些情形下可以解除合同？',
  ),
  topic(/indemnif/i, 'Who must indemnify whom?', '谁须向谁作出补偿？'),
  topic(/liquidated damages|违约金/i, 'When are liquidated damages due?', '违约金如何计算？'),
  latePayment,
  topic(
    /change (?:of|in) control|控制权变更/i,
    'What happens on a change of control?',
    '控制权变更会有什么后果？',
  ),
  topic(
    /\bassignment\b|\b(?:not|may|shall) assign\b|转让/i,
    'Is consent needed to assign it?',
    '转让合同权利义务需要对方同意吗？',
  ),
  nonSolicit,
  ownership,
  topic(
    /arbitrat|\bcourts? (?:of|in|located)|仲裁|人民法院/i,
    'Where are disputes decided?',
    '发生争议在哪里解决？',
  ),
];
