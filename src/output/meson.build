sources += files('draft.c', 'file.c', 'guard.c', 'ledger.c', 'name.c', 'seal.c')
