export const GREEK = 'alpha beta gamma delta eta kappa pi psi rho sigma tau Lambda'.split(' ');

/** The paper's notation, where the rules below would not give it. */
const SYMBOLS = new Map(
  Object.entries({
    residual: 'R',
    gain: 'g',
    Fisher: 'I',
    moment: String.raw`\text{E}|A|^2`,
    drift_moment: String.raw`\text{E}|b|^2`,
    rbar: String.raw`\bar r`,
    log_Z: String.raw`\log\,Z`,
    log_p: String.raw`\log\,p`,
    log_q: String.raw`\log\,q`,
    log_rho: String.raw`\log\,\rho_\beta`,
    L_star: String.raw`L_\star`,
    E0_bar: String.raw`\bar E_0`,
    B2: 'B^2',
    B2_bar: String.raw`\bar B^2`,
    B2_eta: String.raw`B^2_\eta`,
    B2_sharp: String.raw`B^2_\sharp`,
    M_inf: String.raw`M_\infty`,
    dV_dt: String.raw`\partial_t V`,
    dq_dt: String.raw`\partial_t q`,
    P_dV_dt: String.raw`P^\pi\partial_t V`,
    P_W: String.raw`P^\pi W`,
    P_increment: String.raw`P^{\pi_\text{next}}(V_\text{next} - V)`,
    Tstar_upper: String.raw`T^\star\max(V_1, V_2)`,
    laplacian_q: String.raw`\Delta q`,
    grad_log_p: String.raw`\nabla\log\,p`,
  }),
);

/** First words that act on the rest of the name. */
const OPERATORS = new Map(
  Object.entries({
    Tpi: String.raw`T^\pi`,
    Tstar: String.raw`T^\star`,
    Tgibbs: String.raw`T^\text{Gibbs}`,
    grad: String.raw`\nabla`,
  }),
);

function word(text: string): string {
  if (GREEK.includes(text)) return `\\${text}`;
  if (text === 'sharp') return String.raw`\sharp`;
  if (/^[A-Z]\d$/.test(text)) return `${text[0]}_${text[1]}`;
  return text.length === 1 ? text : `\\text{${text}}`;
}

/** A name of a formula as TeX: alpha_bar gets its bar, V_star its star, and KL_ref a subscript. */
export function symbolOf(name: string): string {
  const known = SYMBOLS.get(name);
  if (known) return known;
  const [first, ...rest] = name.split('_');
  const operator = OPERATORS.get(first);
  if (operator && rest.length > 0) return `${operator} ${symbolOf(rest.join('_'))}`;
  const subscripts = rest.filter((part) => part !== 'bar' && part !== 'star').map(word);
  return [
    rest.includes('bar') ? `\\bar{${word(first)}}` : `{${word(first)}}`,
    rest.includes('star') ? String.raw`^\star` : '',
    subscripts.length > 0 ? `_{${subscripts.join(',')}}` : '',
  ].join('');
}
