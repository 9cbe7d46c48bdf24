# WPG with any critic. docs/algorithms.md derives the extra term.
name: (40) with an inexact critic
algorithm: { critic: { every: any, backups: any, error: any } }
let:
  miss: sqrt(drift_error)
  moved: L^2*d*eta^2/2 + L^2*(sqrt(drift_moment) + miss)^2*eta^3/(6*tau)
  delta_hat: (miss*sqrt(eta/(2*tau)) + sqrt(moved))^2
claim: KL_next <= exp(-alpha*tau*eta)*KL + delta_hat
---
name: (43) with an inexact critic
algorithm: { critic: { every: any, backups: any, error: any } }
let:
  miss: sqrt(drift_error)
  moved: L^2*d*eta^2/2 + L^2*(sqrt(drift_moment) + miss)^2*eta^3/(6*tau)
  delta_hat: max((miss*sqrt(eta/(2*tau)) + sqrt(moved))^2)
claim:
  - V_next - V >= c*residual - tau*delta_hat/(1 - gamma)
  - E_next <= (1 - (1 - gamma)*c)*E + tau*delta_hat/(1 - gamma)
---
name: (40) needs the extra term
expect: refuted
algorithm: { critic: { error: any } }
let:
  miss: sqrt(drift_error)
  moved: L^2*d*eta^2/2 + L^2*(sqrt(drift_moment) + miss)^2*eta^3/(6*tau)
claim: KL_next <= exp(-alpha*tau*eta)*KL + moved
---
name: (43) needs the extra term
expect: refuted
algorithm: { critic: { error: any } }
let:
  miss: sqrt(drift_error)
  moved: max(L^2*d*eta^2/2 + L^2*(sqrt(drift_moment) + miss)^2*eta^3/(6*tau))
claim: E_next <= (1 - (1 - gamma)*c)*E + tau*moved/(1 - gamma)
