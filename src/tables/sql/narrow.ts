// Where values must share one type, DuckDB takes the most digits that any of their types has before the point, and
// cuts the decimals that then do not fit in 38. Every sum has a type of full width, and so have most products.
// Narrow types always fit together, so a number is made narrow before it meets another. That leaves its value and its
// text as they are, or fails if it is too large.
import { constant } from './macros.js';
import { sqlText } from './quote.js';

/** The most digits of a narrow decimal, before its point and after it. */
export const [NARROW_DIGITS, NARROW_PLACES] = [20, 18];

export const narrowType = (places: number): string => `DECIMAL(${NARROW_DIGITS + places},${places})`;

const CUT_STEP =
  'In list_reduce, and in a UNION under WITH RECURSIVE, the first value decides the type, and that would cut a later ' +
  'one. Round the step, or cast the first value to DOUBLE or to a DECIMAL with enough places.';

const DECIMALS = Array.from({ length: NARROW_PLACES + 1 }, (_, places) => `NULL::${narrowType(places)}`);
const PLACES = String.raw`TRY_CAST(regexp_extract(list_type, '^DECIMAL\(\d+, ?(\d+)\)\[\]$', ${constant(1)}) AS INTEGER)`;

// SQL cannot compute a type, but it can pick the field of a row that has it. Macros with typed parameters, and structs
// with names, would be plainer, but each fails in some correlated subqueries.
export const NARROW_MACROS = [
  `CREATE MACRO _field_for(list_type) AS CASE
    WHEN list_type IN ('HUGEINT[]', 'UHUGEINT[]') THEN ${constant(2)}
    WHEN ${PLACES} > ${constant(NARROW_PLACES)} THEN ${constant(3)}
    ELSE coalesce(${constant(4)} + ${PLACES}, ${constant(1)}) END`,
  `CREATE MACRO _narrow_type(x) AS
    struct_extract(row(x, NULL::BIGINT, NULL::DOUBLE, ${DECIMALS.join()}), _field_for(typeof([x])))`,
  'CREATE MACRO _narrow(x) AS _cast(x, _narrow_type(x))',
  // For a chain of methods, which `applyMacro` cannot wrap.
  `CREATE MACRO _narrow_once(x) AS list_transform([x], lambda _value: _narrow(_value))[${constant(1)}]`,
  `CREATE MACRO _fits(step, first) AS
    if(cast_to_type(step, first) IS NOT DISTINCT FROM step, true, error(${sqlText(CUT_STEP)}))`,
  'CREATE MACRO _uncut(step, first) AS if(_fits(step, first), step, NULL)',
];
