# Steps that fall to 0, with an infinite sum, remove the bias. docs/algorithms.md has the derivations.
name: (43) along a schedule, whose bound tends to 0
algorithm: { eta: eta/sqrt(1 + k) }
let:
  decay: sum_k(-log(1 - (1 - gamma)*c))
claim: E_next <= exp(-decay)*(E_0 + sum_k(exp(decay)*tau*delta/(1 - gamma)))
---
name: where the action earns nothing, steps 1/(beta (k + 2)) close the gap as 1/k^2
algorithm: { eta: 1/(beta*(k + 2)) }
assume: [G_r == 0, G_p == 0]
claim: E <= E_0/(k + 1)^2 + tau*d/(4*(1 - gamma)*(k + 2)^2)
---
name: a constant step does not
expect: refuted
algorithm: { eta: 1/(10*beta) }
assume: [G_r == 0, G_p == 0, E_0 == 0]
claim: E <= E_0/(k + 1)^2 + tau*d/(4*(1 - gamma)*(k + 2)^2)
---
name: (43) along a schedule needs its sum of errors
expect: refuted
algorithm: { eta: eta/sqrt(1 + k) }
let:
  decay: sum_k(-log(1 - (1 - gamma)*c))
claim: E_next <= exp(-decay)*E_0
