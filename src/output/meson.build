sources += files('draft.c', 'file.c', 'guard.c', 'ledger.c', 'seal.c')
